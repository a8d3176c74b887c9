import pytest

from games.queries.state import load
from games.runtime import limits, refusals
from games.services import endings, new_matches, rooms
from games.services.options import Options
from tests.support import play


def test_the_first_round_starts_when_the_second_seat_is_taken(ada, bo):
    code = rooms.open_room(ada, Options()).match.code
    assert rooms.join(code, ada).round is None
    state = rooms.join(code, bo)
    assert (state.names, state.round.number, state.match.status) == (("Ada", "Bo"), 1, "playing")
    assert rooms.join(code, bo).match.version == state.match.version
    with pytest.raises(refusals.MatchFull):
        rooms.join(code, play.guest())


@pytest.mark.parametrize(
    ("first", "starters"), [("host", {"Ada"}), ("guest", {"Bo"}), ("coin", {"Ada", "Bo"})]
)
def test_who_takes_the_first_seat(ada, bo, first, starters):
    codes = [
        rooms.join(rooms.open_room(ada, Options(), first).match.code, bo).match.code
        for _ in range(30)
    ]
    assert {load(code).names[0] for code in codes} == starters


@pytest.mark.parametrize(
    "wrong",
    [
        {"rows": 1},
        {"cols": 13},
        {"rounds_to_win": 0},
        {"rounds_to_win": 6},
        {"turn_seconds": 0},
        {"start": "x"},
    ],
)
def test_options_outside_the_rules_are_refused(wrong):
    with pytest.raises(refusals.Malformed):
        Options(**wrong)


def test_a_rematch_needs_both_and_swaps_seats(ada, bo):
    old = play.finished(ada, bo, turn_seconds=60)
    offer = rooms.rematch(old, ada)
    assert (offer.match.status, rooms.rematch(old, ada).match.code) == ("waiting", offer.match.code)
    with pytest.raises(refusals.MatchFull):
        rooms.join(offer.match.code, play.guest())
    new = rooms.rematch(old, bo)
    assert (new.match.code, new.names, new.points) == (offer.match.code, ("Bo", "Ada"), (0, 0))
    assert (new.match.turn_seconds, load(old).points) == (60, (1, 0))


def test_a_declined_rematch_can_be_offered_again(ada, bo):
    old = play.finished(ada, bo)
    declined = endings.cancel(rooms.rematch(old, ada).match.code, bo.pk)
    assert rooms.rematch(old, bo).match.code != declined.match.code


def test_a_match_in_play_has_no_rematch(ada, bo):
    with pytest.raises(refusals.NotPlaying):
        rooms.rematch(play.start(ada, bo), ada)


def test_a_rematch_against_the_computer_starts_at_once(ada):
    code = new_matches.play_computer(ada, play.small(rounds_to_win=1), "club").match.code
    play.draw(code, *play.SEAT_0_WINS)
    new = rooms.rematch(code, ada)
    assert (new.match.status, new.names, new.deadline) == ("playing", ("Ada", "Club"), None)


def test_open_rooms_are_limited(ada):
    codes = [rooms.open_room(ada, Options()).match.code for _ in range(limits.MAX_OPEN_ROOMS)]
    with pytest.raises(refusals.TooFast):
        rooms.open_room(ada, Options())
    endings.cancel(codes[0], ada.pk)
    assert rooms.open_room(ada, Options()).match.status == "waiting"
