import shlex
import sys

import pytest

from benchmarks.engine.duel import duel, wilson_interval
from benchmarks.engine.player import EngineError
from games.rules import Board


def test_the_interval_for_eight_wins_in_ten():
    assert wilson_interval(0.8, 10) == pytest.approx((0.490, 0.943), abs=0.001)


def test_seats_are_swapped():
    # On one box the second seat always wins.
    assert "won 2, tied 0, lost 2" in duel("club", "practice", Board(1, 1), 10, 4, seed=1)


def test_an_engine_that_draws_an_illegal_line_is_named():
    program = "import sys\nfor _ in sys.stdin: print('0 0 estimate', flush=True)"
    with pytest.raises(EngineError, match="illegal line 0"):
        duel(shlex.join([sys.executable, "-c", program]), "practice", Board(2, 2), 10, 2, seed=1)
