import pytest

from games.coach import diagrams
from games.engine.levels import LEVELS
from games.models import Match, Round, Seat
from games.queries.duels import suggested_level
from games.queries.state import load
from games.services import guests, new_matches
from games.services.options import GUEST, Options
from tests.features.study.steps import work_through_reviews
from tests.support import play
from tests.support.reading import inside

pytestmark = pytest.mark.django_db


def duel(user, level, lines):
    code = new_matches.play_computer(user, play.small(rounds_to_win=1), level).match.code
    play.draw(code, *lines)
    return code


def rung(user):
    return LEVELS.index(suggested_level(user.pk))


def test_the_api_lists_the_levels_weakest_first(client):
    levels = client.get("/api/v1/levels").json()["levels"]
    assert [level["key"] for level in levels] == list(LEVELS)
    assert levels == sorted(levels, key=lambda level: level["rating"])
    assert (set(levels[0]), levels[-1]["name"]) == ({"key", "name", "rating"}, "Master")


def test_any_rung_can_be_played_and_a_second_press_makes_no_second_match(client):
    page = client.get("/ladder/").text
    assert all(f"/ladder/{level}/play/" in page for level in LEVELS)
    assert client.post("/ladder/club/play/").url == client.post("/ladder/club/play/").url
    assert Seat.objects.exclude(level="").get().level == "club"
    assert client.post("/ladder/nobody/play/").status_code == 404


def test_the_suggestion_follows_a_guests_unassisted_results_into_their_account(ada):
    guest = play.guest()
    start = rung(guest)
    duel(guest, "club", play.SEAT_0_WINS)
    assert (risen := rung(guest)) > start
    for _ in range(3):
        duel(guest, "beginner", play.SEAT_1_WINS)
    assert (fallen := rung(guest)) < risen
    guests.adopt_guest(guest, ada)
    assert rung(ada) == fallen
    Round.objects.update(assisted=True)
    assert rung(ada) == start


def test_a_win_offers_a_stronger_opponent_on_the_same_board(client, ada):
    client.force_login(ada)
    code = duel(ada, "practice", play.SEAT_0_WINS)
    assert "Next opponent" in client.get(f"/m/{code}/").text
    following = load(client.post(f"/m/{code}/next-opponent/").url.split("/")[2])
    assert LEVELS.index(following.seat(1).level) > LEVELS.index("practice")
    assert Options.of(following.match) == Options.of(Match.objects.get(code=code))
    assert "Next opponent" not in client.get(f"/m/{duel(ada, 'master', play.SEAT_0_WINS)}/").text


def test_a_second_loss_in_a_row_offers_the_lesson_for_the_costliest_mistake(client, ada):
    def lose_by_greed():
        game = diagrams.GREEDY
        options = Options(game.board.rows, game.board.cols, rounds_to_win=1)
        first = {"first": GUEST} if game.winner == 0 else {}
        code = new_matches.play_computer(ada, options, "club", **first).match.code
        play.draw(code, *game.lines)
        return code

    client.force_login(ada)
    duel(ada, "club", play.SEAT_1_WINS)
    duel(ada, "club", play.SEAT_0_WINS)
    assert "Get a lesson" not in client.get(f"/m/{lose_by_greed()}/").text
    code = lose_by_greed()
    assert "Get a lesson" in client.get(f"/m/{code}/").text
    assert "Looking for the mistake" in client.post(f"/m/{code}/lesson/", follow=True).text
    work_through_reviews()
    page = client.get(f"/m/{code}/lesson/").text
    assert ("/learn/double-cross/" in page, "See the mistake" in page) == (True, True)


def test_learn_and_profile_show_the_ladder(client, ada):
    assert "Your next opponent" in client.get("/learn/").text
    Seat.objects.filter(match__code=duel(ada, "club", play.SEAT_0_WINS), user=ada).update(
        level_beaten="club"
    )
    assert f"Has beaten 1 of {len(LEVELS)}" in client.get("/players/Ada/").text


@pytest.mark.parametrize("chosen", ["", "beginner"])
def test_every_way_to_the_computer_meets_the_one_opponent_that_home_names(ada, as_user, chosen):
    client = as_user(ada)
    duel(ada, "club", play.SEAT_0_WINS)
    level = chosen or suggested_level(ada.pk)
    for mode in ("computer", "short"):
        client.post("/play/", {"mode": mode, "level": chosen})
    client.post("/play/first/", {"line": 0})
    client.post(client.post("/play/", {"mode": "quick"}).url + "cancel/", {"computer": ""})
    computers = Seat.objects.exclude(level="").order_by("match")[1:]
    assert [seat.level for seat in computers] == [level] * 4
    assert computers[0].label in inside(client.get("/"), "span", 'id="computer-options-summary"')
