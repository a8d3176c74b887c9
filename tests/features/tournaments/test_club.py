import csv
import io
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.features.lobby.services import blocks
from games.features.tournaments.queries import games_of, nights_to_pair, standings
from games.features.tournaments.services import night_pairing as club_pairing
from games.features.tournaments.services import nights as club
from games.models import ClubNight, Entrant, Match, Pairing, Status, User
from games.queries.state import load
from games.runtime import limits, refusals
from games.services import accounts, bots, deletion
from tests.support import play

HTMX = {"HX-Request": "true"}


@pytest.fixture
def night(ada, audited):
    return club.create(ada, "Year 7")


def enter(night, *names):
    return [club.join(night, play.guest(), name) for name in names]


def begin(night):
    club.start(night, night.host_id, play.small(), 30)
    night.refresh_from_db()


def pair(night, *entrants):
    """These players' pages are open. Returns the codes of the new matches."""
    before = len(games_of(night))
    for entrant in entrants:
        club.keep_waiting(Entrant.objects.get(pk=entrant.pk))
    club_pairing.pair(night.pk)
    return [game.code for game in games_of(night)[before:]]


def table(night):
    lines = standings(night, games_of(night))
    return [(line.rank, str(line.entrant), line.won, line.lost, line.boxes) for line in lines]


def test_nobody_is_paired_before_the_start_after_the_end_or_while_away(night):
    players = enter(night, "A", "B", "C")
    assert (pair(night, *players), nights_to_pair()) == ([], [])
    begin(night)
    assert nights_to_pair() == [night.pk]
    Entrant.objects.update(seen_at=timezone.now() - timedelta(seconds=9))
    assert pair(night, players[0]) == []
    (code,) = pair(night, players[2])
    assert load(code).names == ("A", "C")
    play.draw(code, play.SEAT_0_WINS[0])
    club.end(night, night.host_id)
    play.draw(code, *play.SEAT_0_WINS[1:])
    assert pair(night, *players) == []
    assert table(night) == [(1, "A", 1, 0, 3), (2, "C", 0, 1, 1), (3, "B", 0, 0, 0)]


def test_ending_the_night_cancels_a_board_that_nobody_has_drawn_on(night, as_user):
    players = enter(night, "A", "B")
    begin(night)
    (code,) = pair(night, *players)
    club.end(night, night.host_id)
    assert load(code).match.status == Status.CANCELLED
    assert as_user(players[0].user).get(f"/club/{night.code}/?waiting").status_code == 200
    assert table(night) == [(1, "A", 0, 0, 0), (1, "B", 0, 0, 0)]


def test_the_odd_one_out_and_a_latecomer_play_next(night):
    first, second, odd = enter(night, "A", "B", "C")
    begin(night)
    (code,) = pair(night, first, second, odd)
    assert pair(night, first, second, odd) == []
    play.draw(code, *play.SEAT_1_WINS)
    matches = [load(code).names for code in pair(night, first, second, odd, *enter(night, "D"))]
    assert {frozenset(names) & {"A", "B"} for names in matches} == {*map(frozenset, "AB")}
    assert {first for first, _second in matches} >= {"B"}  # who went second before now starts


def test_equal_results_share_a_rank(night):
    players = enter(night, *"ABCD")
    begin(night)
    for code in pair(night, *players):
        play.draw(code, *play.SEAT_0_WINS)
    assert [row[0] for row in table(night)] == [1, 1, 3, 3]


def test_a_leaver_resigns_and_may_come_back(night):
    stayer, leaver = enter(night, "A", "B")
    begin(night)
    (code,) = pair(night, stayer, leaver)
    play.draw(code, 0, 1)
    club.leave(leaver)
    assert load(code).match.winner == 0
    assert pair(night, stayer, leaver) == []
    club.join(night, leaver.user, "Another name")
    assert load(*pair(night, stayer, leaver)).names == ("B", "A")


def test_a_removed_player_is_out_for_good_and_wins_against_them_stand(night, as_user):
    stayer, rude = enter(night, "A", "Rude")
    begin(night)
    play.draw(*pair(night, stayer, rude), 0, 1)
    as_user(night.host).post(f"/club/{night.code}/players/{rude.pk}/remove/")
    assert table(night) == [(1, "A", 1, 0, 0)]
    client = as_user(rude.user)
    client.post(f"/club/{night.code}/leave/")
    assert client.post(f"/club/{night.code}/join/", {"name": "Back"}).status_code == 403
    assert "removed you" in client.get(f"/club/{night.code}/").text


def test_renaming_changes_the_boards_but_not_the_account(night, bo, as_user):
    players = [*enter(night, "A"), club.join(night, bo, "Rude")]
    begin(night)
    (code,) = pair(night, *players)
    host, path = as_user(night.host), f"/club/{night.code}/players/{players[1].pk}/"
    refused = host.post(path, {"name": "a"})
    assert (refused.status_code, 'value="a"' in refused.text) == (422, True)
    host.post(path, {"name": "<b>&\"'"})
    assert load(code).names == ("A", "<b>&\"'")
    assert User.objects.get(pk=bo.pk).name == "Bo"
    for page in (path, f"/club/{night.code}/", f"/club/{night.code}/host/"):
        assert "<bdi>&lt;b&gt;&amp;&quot;&#x27;</bdi>" in host.get(page).text


@pytest.mark.parametrize("name", ["", " \u202e ", "x" * 31, "SAM"])
def test_a_bad_or_taken_name_is_explained_and_kept(night, as_user, name):
    enter(night, "Sam")
    page = as_user().post(f"/club/{night.code}/join/", {"name": name})
    assert (page.status_code, page.context["name"]) == (422, name)
    assert 'id="name-error"' in page.text
    assert night.entrants.count() == 1


def test_bots_the_surplus_and_the_too_late_cannot_join(night, bo, monkeypatch):
    bots.become_bot(bo)
    with pytest.raises(refusals.Forbidden):
        club.join(night, bo, "Bot")
    monkeypatch.setattr(limits, "MAX_ENTRANTS", 1)
    with pytest.raises(refusals.Refusal) as full:
        enter(night, "A", "B")
    club.end(night, night.host_id)
    with pytest.raises(refusals.Refusal) as over:
        enter(night, "C")
    assert ("full" in full.value.detail, "over" in over.value.detail) == (True, True)


def test_a_block_holds_at_a_club_night(night):
    one, other = enter(night, "A", "B")
    blocks.block(one.user, other.user)
    begin(night)
    assert pair(night, one, other) == []


def test_only_the_host_runs_the_night(night, as_user):
    (entrant,) = enter(night, "A")
    root, own = f"/club/{night.code}/", f"players/{entrant.pk}/"
    for client in (as_user(), as_user(entrant.user)):
        for path in ("host/", "results.csv", own):
            assert client.get(root + path).status_code == 403
        for path in ("start/", "end/", own, own + "remove/"):
            assert client.post(root + path, {"name": "X"}).status_code == 403
    elsewhere = club.create(entrant.user)
    assert as_user(entrant.user).post(f"/club/{elsewhere.code}/{own}remove/").status_code == 404


def test_starting_takes_the_hosts_choices_once(night, as_user):
    host, path = as_user(night.host), f"/club/{night.code}/start/"
    for bad in ({"turn_seconds": "none"}, {"minutes": 0}, {"rows": 13}):
        assert host.post(path, bad).status_code == 422
    host.post(path, {"rows": 3, "cols": 4, "turn_seconds": 10, "minutes": 15})
    host.post(path, {"rows": 9})
    match = load(*pair(night, *enter(night, "A", "B"))).match
    assert (match.rows, match.cols, match.turn_seconds, match.listed) == (3, 4, 10, False)
    assert "15 minutes left" in host.get(f"/club/{night.code}/host/").text


def test_pages_send_a_player_to_their_board_and_back(night, as_user):
    players = enter(night, "A", "B")
    begin(night)
    (code,) = pair(night, *players)
    client, path = as_user(players[0].user), f"/club/{night.code}/"
    assert client.get(f"{path}?waiting", headers=HTMX)["HX-Redirect"] == f"/m/{code}/"
    assert "Resign and sit out" in client.get(path, headers=HTMX).text
    play.draw(code, *play.SEAT_0_WINS)
    assert client.get(f"/m/{code}/club/", headers=HTMX)["HX-Redirect"] == path
    assert as_user().get(f"/m/{code}/club/").status_code == 403
    club.end(night, night.host_id)
    Match.objects.update(ended_at=timezone.now() - timedelta(seconds=61))
    assert client.get(f"/m/{code}/club/", headers=HTMX).status_code == 286


def test_names_stay_text_in_the_spreadsheet(night, as_user):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "x;=1+1", 'a,"b"', "明", "Jo-Ann"]
    enter(night, *names)
    file = as_user(night.host).get(f"/club/{night.code}/results.csv").content
    assert file.startswith(b"\xef\xbb\xbf")
    header, *rows = csv.reader(io.StringIO(file.decode("utf-8-sig")))
    assert header == ["Rank", "Player", "Won", "Lost", "Played", "Boxes"]
    assert [row[1] for row in rows] == [f"'{name}" for name in names[:5]] + ["x;'=1+1", *names[6:]]


def test_codes_are_forgiving_to_type_and_slow_to_guess(night, as_user, monkeypatch):
    typed = f" {night.code[:4]}-{night.code[4:]} ".upper()
    for text in (typed, f"http://example.org/club/{night.code}/"):
        assert as_user().get("/club/", {"code": text}).url == f"/club/{night.code}/"
    monkeypatch.setattr(limits, "UNKNOWN_CODES", limits.Limit("codes", 2, 60))
    statuses = [as_user().get("/club/22222222/").status_code for _ in range(3)]
    assert statuses == [404, 404, 429]
    assert as_user().get(f"/club/{night.code}/").status_code == 429
    for insider in (night.host, enter(night, "A")[0].user):
        assert as_user(insider).get(f"/club/{night.code}/").status_code == 200


def test_signing_in_mid_match_keeps_the_place(night, bo):
    players = enter(night, "A", "B")
    begin(night)
    (code,) = pair(night, *players)
    accounts.adopt_guest(players[0].user, bo)
    play.draw(code, *play.SEAT_0_WINS)
    assert load(*pair(night, *players)).seat(1).user == bo


def test_deleted_players_and_hosts_leave_the_results_whole(night):
    players = enter(night, "Secret", "B")
    begin(night)
    (code,) = pair(night, *players)
    play.draw(code, *play.SEAT_0_WINS)
    deletion.delete_user(players[0].user)
    deletion.delete_user(night.host)
    assert load(code).names == ("Former player", "B")
    assert table(night) == [(1, "Former player", 1, 0, 3), (2, "B", 0, 1, 1)]
    assert ClubNight.objects.get().is_over


def test_a_night_that_never_started_is_forgotten(night):
    begin(night)
    enter(club.create(night.host), "A")
    club.forget_unstarted(timezone.now() + timedelta(days=29))
    assert ClubNight.objects.count() == 2
    club.forget_unstarted(timezone.now() + timedelta(days=31))
    assert list(ClubNight.objects.all()) == [night]


@pytest.mark.django_db(transaction=True)
def test_referees_racing_give_each_player_one_match():
    night = club.create(play.guest())
    begin(night)
    for entrant in enter(night, *"ABCDEFGHIJ"):
        club.keep_waiting(entrant)

    def referee(_number):
        club_pairing.pair(night.pk)
        connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(referee, range(4)))
    seated = [pk for row in Pairing.objects.values_list("first", "second") for pk in row]
    assert (len(seated), len(set(seated))) == (10, 10)
    assert Match.objects.filter(status=Status.PLAYING).count() == 5


def test_sitting_out_before_a_line_is_drawn_is_still_a_loss(night):
    players = enter(night, "A", "B")
    begin(night)
    pair(night, *players)
    club.leave(players[0])
    assert table(night) == [(1, "B", 1, 0, 0), (2, "A", 0, 1, 0)]


def test_a_deleted_player_can_be_removed_until_the_results_are_final(night, as_user):
    gone, stayer = enter(night, "A", "B")
    begin(night)
    play.draw(*pair(night, gone, stayer), *play.SEAT_0_WINS)
    deletion.delete_user(gone.user)
    host, root = as_user(night.host), night.get_absolute_url()
    assert host.post(f"{root}players/{gone.pk}/remove/").status_code == 302
    club.end(night, night.host_id)
    for path in (f"players/{stayer.pk}/remove/", f"players/{gone.pk}/back/"):
        assert host.post(root + path).status_code == 409
    assert table(night) == [(1, "B", 0, 1, 1)]


def test_the_screen_says_whether_time_or_the_host_ended_the_night(night, as_user):
    players = enter(night, "A", "B")
    begin(night)
    play.draw(*pair(night, *players), 0)
    club.end(night, night.host_id)
    assert "Ended by the host" in as_user(night.host).get(night.get_host_url()).text
    ClubNight.objects.update(ended_early=False)
    assert "Time is up" in as_user(night.host).get(night.get_host_url()).text


def test_a_plan_that_has_gone_stale_seats_nobody_twice(night):
    begin(night)
    for entrant in enter(night, *"ABCD"):
        club.keep_waiting(entrant)
    stale = club_pairing.plan(night.pk)
    pair(night)
    Entrant.objects.update(seen_at=timezone.now())
    for write in stale:
        write()
    assert Pairing.objects.count() == 2
