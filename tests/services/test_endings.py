import pytest

from games.runtime import refusals
from games.services import endings, rooms
from tests.support import play
from tests.support.play import SEAT_0_WINS, SEAT_1_WINS, TIE


def result(state):
    return state.match.status, state.match.winner, state.points


def test_first_to_three_points_wins_and_a_tie_gives_none(ada, bo):
    code = play.start(ada, bo)
    state = play.play_rounds(code, SEAT_0_WINS, TIE, SEAT_1_WINS, SEAT_0_WINS)
    assert result(state) == ("playing", None, (2, 1))
    assert result(play.play_rounds(code, SEAT_0_WINS)) == ("finished", 0, (3, 1))
    with pytest.raises(refusals.NotPlaying):
        endings.next_round(code, ada.pk)


@pytest.mark.parametrize(("alternate", "starter"), [(False, 0), (True, 1)])
def test_both_pressing_next_round_start_one_round(ada, bo, alternate, starter):
    code = play.start(ada, bo, alternate=alternate)
    play.draw(code, *TIE)
    endings.next_round(code, ada.pk)
    round_ = endings.next_round(code, bo.pk).round
    assert (round_.number, round_.turn) == (2, starter)


def test_resigning_the_round_gives_its_point(ada, bo):
    code = play.start(ada, bo)
    play.draw(code, 0, 1)
    assert result(endings.resign_round(code, ada.pk)) == ("playing", None, (0, 1))
    with pytest.raises(refusals.NotPlaying):
        endings.resign_round(code, ada.pk)


def test_a_late_resignation_does_not_give_up_the_next_round(ada, bo):
    code = play.start(ada, bo)
    play.play_rounds(code, TIE, [0])
    with pytest.raises(refusals.StalePly):
        endings.resign_round(code, ada.pk, round_number=1)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([], ("cancelled", None, (0, 0))),
        ([0], ("cancelled", None, (0, 0))),
        ([0, 1], ("finished", 1, (0, 1))),
        (SEAT_0_WINS, ("finished", 1, (1, 0))),
    ],
    ids=["no lines", "one has drawn", "in a round", "between rounds"],
)
def test_resigning_the_match(ada, bo, lines, expected):
    code = play.start(ada, bo)
    play.draw(code, *lines)
    assert result(endings.resign_match(code, ada.pk)) == expected


def test_only_a_waiting_match_can_be_cancelled(ada, bo):
    waiting = rooms.open_room(ada, play.small()).match.code
    with pytest.raises(refusals.NotYourSeat):
        endings.cancel(waiting, bo.pk)
    assert endings.cancel(waiting, ada.pk).match.status == "cancelled"
    with pytest.raises(refusals.NotPlaying):
        rooms.join(waiting, bo)
    with pytest.raises(refusals.NotPlaying):
        endings.cancel(play.start(ada, bo), ada.pk)
