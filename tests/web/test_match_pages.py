import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models import Match, User
from games.queries.state import load
from games.services import guests, rooms
from tests.support import play

pytestmark = pytest.mark.django_db


def test_opening_an_invitation_takes_no_seat_and_makes_no_user(client, ada):
    code = rooms.open_room(ada, play.small()).match.code
    assert "Ada invites you to play" in client.get(f"/m/{code}/").text
    assert client.get(f"/m/{code}/join/").status_code == 405
    assert (load(code).match.status, User.objects.count()) == ("waiting", 1)


def test_the_invited_player_joins_under_a_name_and_a_third_visitor_watches(client, ada):
    code = rooms.open_room(ada, play.small()).match.code
    client.post(f"/m/{code}/join/", {"name": "Kim"})
    assert "You are watching" in Client().post(f"/m/{code}/join/", follow=True).text
    assert load(code).names == ("Ada", "Kim")


def test_options_reach_the_room_and_are_remembered(client):
    options = {
        "rows": 3,
        "cols": 5,
        "rounds_to_win": 2,
        "turn_seconds": "none",
        "first": "guest",
        "alternate": "on",
    }
    client.post("/play/", {"mode": "private"} | options)
    match = Match.objects.get()
    assert (match.rows, match.cols, match.rounds_to_win, match.turn_seconds) == (3, 5, 2, None)
    assert (match.alternate, match.seats.get().number) == (True, 1)
    assert client.get("/").context["form"]["cols"].value() == 5


def test_a_bad_option_keeps_what_was_typed(client):
    response = client.post("/play/", {"mode": "local", "rows": 99, "name0": "Kim"})
    assert (response.status_code, 'value="Kim"' in response.text, Match.objects.count()) == (
        422,
        True,
        0,
    )


@pytest.mark.parametrize(
    "typed", ["{}", " {} ", "{upper}", "{spaced}", "http://dots.example/m/{}/"]
)
def test_a_code_is_read_as_people_type_it(client, ada, typed):
    code = rooms.open_room(ada, play.small()).match.code
    text = typed.format(code, upper=code.upper(), spaced=f"{code[:4]} - {code[4:]}")
    assert client.get("/join/", {"code": text}).url == f"/m/{code}/"


def test_a_wrong_code_is_explained_and_kept(client):
    page = client.get("/join/", {"code": "abcd efgh"}).text
    assert ("No match has that code" in page, 'value="abcd efgh"' in page) == (True, True)


def test_a_waiter_can_take_the_computer_instead(client):
    waiting = client.post("/play/", {"mode": "quick"}).url
    client.post(f"{waiting}cancel/", {"computer": ""})
    assert list(Match.objects.order_by("pk").values_list("mode", "status")) == [
        ("quick", "cancelled"),
        ("computer", "playing"),
    ]


def test_home_lists_unfinished_matches_with_those_waiting_on_you_first(client, ada, bo):
    yours, theirs = play.start(ada, bo), play.start(bo, ada)
    play.finished(ada, bo)
    client.force_login(ada)
    context = client.get("/").context
    assert [[it.state.match.code for it in context[name]] for name in ("waiting", "later")] == [
        [yours],
        [theirs],
    ]


def test_a_name_stays_text_on_every_page(client, ada):
    guest, name = play.guest(), "<b>&\"'"
    guests.name_guest(guest, name)
    over, live = play.finished(guest, ada, listed=True), play.start(guest, ada)
    client.force_login(ada)
    for path in (
        "/",
        "/history/",
        "/players/Ada/",
        f"/m/{live}/",
        f"/m/{over}/",
        f"/m/{over}/replay/",
    ):
        page = client.get(path).text
        assert ("&lt;b&gt;&amp;&quot;&#x27;" in page, "<b>&" in page) == (True, False), path


def test_the_replay_has_an_address_for_each_position(client, ada, bo):
    code = play.start(ada, bo)
    play.play_rounds(code, play.TIE, [0, 5, 7])
    drawn = {
        query: client.get(f"/m/{code}/replay/?{query}").text.count("data-drawn")
        for query in ("", "round=1&ply=5", "round=2&ply=99", "ply=x")
    }
    assert list(drawn.values()) == [0, 5, 3, 0]
    assert client.get(f"/m/{code}/replay/?round=3").status_code == 404


def test_query_counts_do_not_grow_with_a_match_or_a_history(client, ada, bo):
    code = play.start(ada, bo, rounds_to_win=5, listed=True)
    paths = [
        "/",
        "/history/",
        "/leaderboard/",
        "/players/Ada/",
        f"/m/{code}/",
        f"/m/{code}/replay/",
        f"/api/v1/matches/{code}",
    ]
    client.force_login(ada)

    def counts():
        found = {}
        for path in paths:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            found[path] = len(queries)
        return found

    play.play_rounds(code, play.SEAT_0_WINS, [0])
    play.finished(ada, bo, listed=True, rated=True)
    short = counts()
    play.draw(code, *play.TIE[1:])
    play.play_rounds(code, *[play.TIE] * 6, [0, 1, 2])
    for number in range(25):
        play.finished(ada, other := play.account(f"P{number}"), listed=True, rated=True)
        play.start(other, ada)
    assert counts() == short


@pytest.mark.parametrize(("host", "warned"), [("localhost", True), ("dots.example", False)])
def test_an_invitation_says_when_its_link_reaches_no_other_device(client, settings, host, warned):
    settings.ALLOWED_HOSTS = [host]
    page = client.post("/play/", {"mode": "private"}, headers={"host": host})
    assert ("only on this computer" in client.get(page.url, headers={"host": host}).text) == warned
