import pytest

from games.models import Match
from games.queries.state import load
from games.web.play_form import PlayForm
from tests.support import play

pytestmark = pytest.mark.django_db


def begin(client, mode, **fields):
    return load(client.post("/play/", {"mode": mode} | fields).url.split("/")[2])


def test_a_short_game_is_one_quick_round_whatever_the_options_say(client):
    state = begin(client, "short", rows=9, level="beginner")
    match = state.match
    assert (match.rows, match.cols, match.rounds_to_win, match.start) == (5, 5, 1, "quick")
    assert (state.seat(1).level, len(state.round.position.given) > 0) == ("beginner", True)


@pytest.mark.parametrize(
    ("fields", "clock"),
    [
        ({"turn_seconds": "3+2"}, (None, 180, 2)),
        ({"turn_seconds": "own", "clock_minutes": "7", "clock_increment": ""}, (None, 420, 0)),
        ({"turn_seconds": "604800", "clock_minutes": "x"}, (604_800, None, 0)),
    ],
)
def test_a_clock_reaches_rooms_and_challenges(client, ada, fields, clock):
    client.post("/play/", {"mode": "private"} | fields)
    client.post("/players/Ada/challenge/", fields)
    chosen = Match.objects.values_list("turn_seconds", "clock_seconds", "clock_increment")
    assert list(chosen) == [clock, clock]


def test_an_own_clock_is_remembered_and_a_bad_one_is_explained_and_kept(client):
    own = {"mode": "private", "turn_seconds": "own", "clock_increment": "4"}
    client.post("/play/", own | {"clock_minutes": "7"})
    assert 'name="clock_minutes" value="7"' in client.get("/").text
    for minutes in ("0", "181", "", "1.5", "٣"):
        refused = client.post("/play/", own | {"clock_minutes": minutes})
        assert (refused.status_code, "Choose 1 to 180 minutes" in refused.text) == (422, True)
        assert f'name="clock_minutes" value="{minutes}"' in refused.text


def test_quick_match_takes_only_a_game_clock_and_the_quick_start_from_the_options(client):
    asked = begin(client, "quick", turn_seconds="1+1", start="quick", rows=3, seat_count=4).match
    assert (asked.clock_seconds, asked.start, asked.rows, asked.seat_count) == (60, "quick", 6, 2)
    usual = begin(client, "quick", turn_seconds="10", start="swedish").match
    assert (usual.turn_seconds, usual.start) == (30, "standard")


def test_four_on_one_device_play_one_round_and_their_names_are_remembered(client):
    state = begin(client, "local", seat_count=4, computers=1, name0="Mia", name2="Kim")
    assert (state.names, state.match.rounds_to_win) == (("Mia", "Orange", "Kim", "Scribbler"), 1)
    assert 'value="Kim"' in client.get("/").text


def test_a_level_that_needs_the_solver_is_refused_for_three_with_the_form_kept(client):
    refused = client.post("/play/", {"mode": "computer", "seat_count": 3, "level": "master"})
    assert (refused.status_code, "the top level is" in refused.text) == (422, True)
    assert refused.context["computer"]["seat_count"].value() == "3"


def test_a_replay_carries_each_lines_time_left(client, ada, bo):
    code = play.start(ada, bo, clock_seconds=60, clock_increment=1)
    play.draw(code, 0, 1, 2)
    clock = client.get(f"/m/{code}/replay/").context["record"]["clock"]
    assert (clock["bank"], len(clock["after"])) == (60_000, 3)


@pytest.mark.parametrize(
    "chosen", [{"mode": "private"}, {"mode": "computer", "seat_count": 3, "level": "club"}], ids=str
)
def test_results_are_read_only_for_a_level_that_is_left_open(
    ada, django_assert_num_queries, chosen
):
    with django_assert_num_queries(0):
        assert PlayForm(chosen, ada.pk).summary()


@pytest.mark.parametrize("mode", ["private", "local", "computer", "short", "quick"])
def test_a_second_press_finds_the_match_of_the_first(client, mode):
    first, second = (client.post("/play/", {"mode": mode, "once": "a"}).url for _press in range(2))
    assert (first, Match.objects.count()) == (second, 1)
    assert (client.post("/play/", {"mode": mode, "once": "b"}).url == first) == (mode == "quick")


@pytest.mark.parametrize("address", ["/club/new/", "/tournaments/new/"])
def test_a_second_press_hosts_no_second_event(client, address):
    first, second, other = (client.post(address, {"once": once}).url for once in "aab")
    assert first == second != other


def test_a_second_press_on_the_computer_instead_begins_no_second_match(client):
    address = client.post("/play/", {"mode": "quick"}).url + "cancel/"
    assert client.post(address, {"computer": ""}).url == client.post(address, {"computer": ""}).url
