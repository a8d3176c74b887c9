from itertools import pairwise
from random import Random

import pytest

from benchmarks.engine.ladder import elo_gap, ladder
from games.engine.habits import Habits, habitual_line
from games.engine.levels import LADDER, LEVELS, PLAIN_LEVELS
from games.engine.play import choose
from games.labels import LEVEL_NAMES, LEVEL_NOTES
from games.rules import Board
from games.rules.practice import boxes_given_away
from tests.engine.brute_force import mask
from tests.engine.test_levels import play_round

# Two boxes of a chain are left on offer, and a long chain waits below them.
TWO_ROWS = Board(2, 5)
DILEMMA = mask([*range(TWO_ROWS.across_count), *(TWO_ROWS.down(0, col) for col in range(4))])
TAKING, DECLINING = TWO_ROWS.down(0, 4), TWO_ROWS.down(0, 5)


def test_the_ladder_rises_through_the_five_first_levels():
    first = ["beginner", "practice", "club", "expert", "master"]
    assert [key for key in LEVELS if key in first] == first
    assert (LEVELS[0], LEVELS[-1]) == (first[0], first[-1])
    assert 12 <= len(LADDER) == len(LEVELS) <= 20
    assert all(len(key) <= 10 for key in LEVELS)
    assert all(lower.rating < upper.rating for lower, upper in pairwise(LADDER))
    assert list(LEVEL_NAMES) == list(LEVEL_NOTES) == list(LEVELS)


@pytest.mark.parametrize(
    ("weaker", "stronger"), list(zip(PLAIN_LEVELS, PLAIN_LEVELS[2:], strict=False))
)
def test_a_plain_rung_beats_the_one_two_below(weaker, stronger):
    rng, wins = Random(1), 0
    for seat in (0, 1) * 30:
        levels = (weaker, stronger) if seat else (stronger, weaker)
        wins += play_round(Board(5, 5), levels, 0, rng).winner == seat
    assert wins >= 36


def test_the_double_cross_is_forgotten_as_often_as_stated():
    habits, rng = Habits(remembers_double_cross=0.7), Random(1)
    lines = [habitual_line(habits, TWO_ROWS, DILEMMA, rng) for _ in range(300)]
    assert set(lines) == {TAKING, DECLINING}
    assert 180 < lines.count(DECLINING) < 240


@pytest.mark.parametrize(("miscounts_by", "gifts"), [(0, {3}), (1, {3, 5})])
def test_a_miscount_opens_the_longer_chain(miscounts_by, gifts):
    board, rng = Board(1, 8), Random(1)
    drawn = mask([*range(board.across_count), board.down(0, 3)])
    drawn &= ~mask([board.across(0, 2), board.across(0, 3)])
    lines = {habitual_line(Habits(miscounts_by=miscounts_by), board, drawn, rng) for _ in range(50)}
    assert {boxes_given_away(board, drawn, line) for line in lines} == gifts


@pytest.mark.parametrize("level", ["learner", "regular", "club"])
@pytest.mark.parametrize("seats", [3, 4])
def test_nobody_hands_boxes_back_among_three_or_four(level, seats):
    rng = Random(1)
    lines = {choose(TWO_ROWS, DILEMMA, level, 0, rng, seats=seats).line for _ in range(30)}
    assert lines == {TAKING}


@pytest.mark.parametrize("level", PLAIN_LEVELS[2:])
def test_among_three_a_plain_rung_outscores_two_beginners(level):
    board, rng, boxes = Board(5, 5), Random(1), [0, 0, 0]
    for turn in (0, 1, 2) * 15:
        drawn = 0
        while drawn != board.full:
            line = choose(board, drawn, "beginner" if turn else level, 0, rng, seats=3).line
            closed = len(board.closed_by(drawn, line))
            boxes[turn] += closed
            drawn, turn = drawn | 1 << line, turn if closed else (turn + 1) % 3
    assert boxes[0] > sum(boxes) / 3


def test_a_solver_refuses_a_third_seat():
    with pytest.raises(ValueError, match="only matches of two"):
        choose(Board(3, 3), 0, "expert", 10, Random(1), seats=3)


def test_the_benchmark_rates_by_elo():
    assert elo_gap(0.76, 400) == pytest.approx(200, abs=1)
    # On one box the second seat always wins.
    _, report = ladder(Board(1, 1), 10, 4, 1, ["beginner", "doodler"])
    assert "rating  400; 50.0%" in report
