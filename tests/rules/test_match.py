from datetime import timedelta

import pytest

from games.rules import Board, Position
from games.rules.match import Score, idle_limit, seconds_for_line, starter, was_contested


def test_a_tied_round_gives_nobody_a_point():
    score = Score(2).after(0).after(None).after(1)
    assert (score.points, score.winner, score.after(1).winner) == ((1, 1), None, 1)


def test_the_first_seat_starts_every_round_unless_they_alternate():
    assert [starter(number, False) for number in (1, 2, 3)] == [0, 0, 0]
    assert [starter(number, True) for number in (1, 2, 3)] == [0, 1, 0]


@pytest.mark.parametrize(
    ("clock", "round_number", "ply", "seconds"),
    [(10, 1, 0, 10), (10, 2, 0, 60), (10, 2, 1, 10), (120, 2, 0, 120)],
)
def test_the_first_line_of_a_later_round_gets_a_minute(clock, round_number, ply, seconds):
    assert seconds_for_line(clock, round_number, ply) == seconds


@pytest.mark.parametrize(("clock", "days"), [(30, 1), (86_400, 7), (None, 30)])
def test_idle_limits(clock, days):
    assert idle_limit(clock) == timedelta(days=days)


def test_a_round_is_contested_once_each_has_drawn_five_lines():
    assert [was_contested(Position.after(Board(6, 6), range(n))) for n in (9, 10)] == [False, True]
