import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.display.rating_plot import plot
from games.models import Seat, User
from games.queries import ratings
from games.queries.state import load
from games.rules.rating import Rating, rate
from games.services import bots, endings, quick, removal
from tests.support import play

pytestmark = pytest.mark.usefixtures("audited")


def fresh(user):
    return User.objects.get(pk=user.pk)


def beats_three(user):
    for number in range(3):
        play.finished(user, play.account(f"{user.name}-rival{number}"), rated=True)


def test_both_ratings_move_from_what_they_were_before_the_match(ada, bo):
    code = play.finished(ada, bo, rated=True)
    assert fresh(ada).glicko == rate(Rating(), [(Rating(), 1.0)])
    assert fresh(bo).glicko == rate(Rating(), [(Rating(), 0.0)])
    assert [seat.rating_change for seat in load(code).taken] == [242, -242]


def test_a_match_is_rated_once_however_many_rounds_it_has(ada, bo):
    code = play.start(ada, bo, rated=True, rounds_to_win=2)
    play.play_rounds(code, play.SEAT_0_WINS, play.TIE, play.SEAT_1_WINS)
    assert fresh(ada).glicko == Rating()
    play.play_rounds(code, play.SEAT_0_WINS)
    assert fresh(ada).glicko == rate(Rating(), [(Rating(), 1.0)])


def test_resigning_is_rated_and_cancelling_is_not(ada, bo):
    endings.resign_match(play.start(ada, bo, rated=True), ada.pk)
    assert fresh(ada).glicko == Rating()
    code = play.start(ada, bo, rated=True)
    play.draw(code, 0, 1)
    endings.resign_match(code, ada.pk)
    assert fresh(ada).rating < 1500 < fresh(bo).rating


def test_unrated_rooms_and_guests_change_no_rating(ada, bo):
    play.finished(ada, bo)
    play.finished(ada, play.guest(), rated=True)
    assert (fresh(ada).glicko, fresh(ada).rated_opponents) == (Rating(), 0)


def test_a_quick_match_between_accounts_is_rated(ada, bo):
    quick.seek(ada, play.small(rounds_to_win=1))
    state = play.draw(quick.seek(bo, play.small(rounds_to_win=1)).match.code, *play.SEAT_0_WINS)
    assert fresh(state.seat(0).user).rating > 1500


def test_the_rating_and_the_last_line_are_one_transaction(ada, bo, monkeypatch):
    code = play.start(ada, bo, rated=True, rounds_to_win=1)
    play.draw(code, *play.SEAT_0_WINS[:-1])
    with monkeypatch.context() as patch:
        patch.setattr("games.services.flow.save_change", lambda state: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            play.draw(code, play.SEAT_0_WINS[-1])
    assert (fresh(ada).glicko, load(code).round.ply) == (Rating(), 11)


def test_two_accounts_trading_wins_are_never_listed(ada, bo, as_user):
    for _ in range(3):
        play.finished(ada, bo, rated=True)
        play.finished(bo, ada, rated=True)
    assert ratings.table(False, 1)[1] == []
    assert "against 2 more opponents" in as_user(ada).get("/leaderboard/ratings/").text


def test_the_table_keeps_bots_apart_and_marks_provisional_ratings(ada, bo, as_user, api):
    bots.become_bot(bo)
    beats_three(ada)
    beats_three(bo)
    page = as_user(ada).get("/leaderboard/ratings/")
    assert [(row.rank, row.user) for row in page.context["rows"]] == [(1, ada)]
    assert f">{fresh(ada).rating:.0f}?</b>" in page.text
    (row,) = as_user().get("/leaderboard/ratings/?table=bots").context["rows"]
    assert (row.rank, row.user) == (1, bo)
    (row,) = api(None, "GET ratings?table=bots").json()["rows"]
    assert (row["rank"], row["name"], row["provisional"]) == (1, "Bo", True)

    User.objects.filter(pk=ada.pk).update(deviation=109.9)
    assert f">{fresh(ada).rating:.0f}</b>" in as_user().get("/leaderboard/ratings/").text
    removal.set_banned(ada, True)
    assert ratings.table(False, 1)[1] == []


def test_own_rank_agrees_with_the_table_on_every_page(db):
    User.objects.bulk_create(
        User(username=f"p{n}", name_key=f"p{n}", rating=1500 + n // 2, rated_opponents=3)
        for n in range(55)
    )
    ranked = ratings.table(False, 1)[1] + ratings.table(False, 2)[1]
    assert [ratings.rank_of(user) for _rank, user in ranked] == list(range(1, 56))
    User.objects.all().delete()


def test_the_plot_follows_the_order_in_which_matches_ended(ada, bo):
    slow = play.start(ada, bo, rated=True, rounds_to_win=1)
    quick_one = play.finished(bo, ada, rated=True)
    play.draw(slow, *play.SEAT_0_WINS)
    after_loss = Seat.objects.get(user=ada, match__code=quick_one).rating_after
    assert ratings.course(ada) == [1500, after_loss, fresh(ada).rating]


def test_the_plot_spans_its_canvas():
    drawn = plot([1500, 1640, 1575])
    assert (drawn.axis, drawn.points) == ((1650, 1550, 1450), "0.0,75.0 50.0,5.0 100.0,37.5")
    assert plot([1500, 1500]).points == "0.0,50.0 100.0,50.0"
    assert plot([]) is None


def test_private_matches_count_head_to_head_only_for_their_players(ada, bo, as_user):
    cy = play.account("Cy")
    secrets = [play.finished(ada, bo, rated=True), play.finished(cy, ada)]
    play.finished(bo, ada, listed=True)
    play.finished(ada, play.guest(), listed=True)

    def seen_by(viewer):
        rivals = as_user(viewer).get("/players/Ada/").context["rivals"]
        return [(rival.opponent.name, rival.won, rival.lost) for rival in rivals]

    assert seen_by(ada) == [("Bo", 1, 1), ("Cy", 0, 1)]
    assert seen_by(bo) == [("Bo", 1, 1)]
    assert seen_by(cy) == [("Cy", 0, 1), ("Bo", 0, 1)]
    assert seen_by(None) == [("Bo", 0, 1)]
    page = as_user().get("/players/Ada/").text
    assert "<polyline" in page
    assert not any(code in page for code in secrets)


def test_a_profile_reads_no_more_as_history_grows(ada, bo, as_user, monkeypatch):
    monkeypatch.setattr(ratings, "LATEST_MATCHES", 2)
    client, counts = as_user(bo), []
    for _ in range(2):
        beats = [play.finished(ada, bo, rated=True, listed=True) for _ in range(3)]
        with CaptureQueriesContext(connection) as queries:
            page = client.get("/players/Ada/")
        counts.append(len(queries))
        assert beats[-1] in page.text
        assert (page.context["plot"].matches, page.context["rivals"][0].won) == (2, 2)
    assert counts[0] == counts[1]
