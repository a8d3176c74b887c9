import subprocess
import sys
from random import Random

import pytest

from games.engine.chains import find_chains
from games.engine.clock import Clock
from games.engine.levels import LEVELS
from games.engine.play import choose
from games.engine.traps import trickiest
from games.rules import Board, Position, Start
from games.rules.practice import practice_choices
from tests.engine.brute_force import line_values_by_brute_force, mask, played

AMPLE = 60_000


def play_round(board, levels, milliseconds, rng, start=Start.STANDARD):
    position = Position.opening(board, start)
    while not position.is_over:
        answer = choose(board, position.drawn, levels[position.turn], milliseconds, rng)
        position = position.draw(answer.line)
    return position


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("shape", "start"),
    [
        ((1, 1), Start.STANDARD),
        ((2, 2), Start.SWEDISH),
        ((2, 12), Start.SWEDISH),
        ((5, 5), Start.ICELANDIC),
        ((12, 12), Start.STANDARD),
    ],
)
def test_every_level_finishes_a_round_with_no_time_to_think(level, shape, start):
    board = Board(*shape)
    assert sum(play_round(board, (level, level), 0, Random(1), start).boxes) == board.box_count


@pytest.mark.parametrize(
    ("stronger", "weaker"), [("practice", "beginner"), ("club", "practice"), ("expert", "club")]
)
def test_each_level_beats_the_one_below(stronger, weaker):
    rng, wins = Random(1), 0
    for seat in (0, 1) * 30:
        levels = (weaker, stronger) if seat else (stronger, weaker)
        wins += play_round(Board(6, 6), levels, AMPLE, rng).winner == seat
    assert wins >= 42


def test_practice_is_the_practice_rule():
    board, rng = Board(4, 4), Random(1)
    for undrawn in range(1, 40):
        drawn = played(board, undrawn, rng)
        assert choose(board, drawn, "practice", 0, rng).line in practice_choices(board, drawn)


def test_the_beginner_usually_takes_a_box_but_may_overlook_it():
    board, rng = Board(3, 3), Random(1)
    *sides, last = board.box_lines[0]
    taken = sum(choose(board, mask(sides), "beginner", 0, rng).line == last for _ in range(100))
    assert 60 < taken < 100


@pytest.mark.parametrize("level", ["club", "expert", "master"])
@pytest.mark.parametrize(("rows", "last_column"), [(1, 4), (2, 5)])
def test_the_last_two_boxes_are_declined_only_if_a_long_chain_is_left(level, rows, last_column):
    board = Board(rows, 5)
    drawn = mask([*range(board.across_count), *(board.down(0, col) for col in range(4))])
    assert choose(board, drawn, level, AMPLE, Random(1)).line == board.down(0, last_column)


def test_the_club_player_opens_a_chain_of_two_in_the_middle():
    board = Board(1, 2)
    drawn = mask(range(board.across_count))
    assert choose(board, drawn, "club", 0, Random(1)).line == board.down(0, 1)


def test_among_equal_lines_the_trickiest_leaves_fewer_good_replies():
    board, rng, changes = Board(3, 3), Random(1), []

    def good_replies(drawn):
        values = line_values_by_brute_force(board, drawn)
        replies = [values[chain.line] for chain in find_chains(board, drawn)]
        return replies.count(max(replies)) / len(replies)

    for _ in range(30):
        drawn = played(board, 16, rng)
        truth, chains = line_values_by_brute_force(board, drawn), find_chains(board, drawn)
        first = max(chains, key=lambda chain: truth[chain.line])
        chosen = trickiest(board, drawn, chains, first, truth[first.line], Clock(AMPLE))
        assert truth[chosen.line] == truth[first.line]
        if chosen != first and chosen.boxes == first.boxes == 0:
            changes.append(
                good_replies(drawn | 1 << chosen.line) < good_replies(drawn | 1 << first.line)
            )
    assert len(changes) >= 3
    assert all(changes)


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match=r"beginner, .*practice, .*master"):
        choose(Board(2, 2), 0, "wizard", 10, Random(1))


def test_the_weak_levels_load_neither_numba_nor_numpy():
    program = """
import random, sys
from games.engine import levels, play, protocol
from games.rules import Board
for level in set(levels.LEVELS) - set(levels.COMPILED_LEVELS):
    play.choose(Board(3, 3), 0, level, 10, random.Random())
print(sorted({"numba", "numpy", "django"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
