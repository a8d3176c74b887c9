import shlex
import sys

import pytest

from benchmarks.engine.calibration import calibration
from benchmarks.engine.duel import duel, wilson_interval
from benchmarks.engine.player import EngineError
from benchmarks.engine.results import results_proved
from games.engine.chances import chance_of
from games.engine.training.chances import fit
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


def test_the_chance_is_checked_by_tenths_and_quarters():
    report = list(calibration(rounds=1, milliseconds=1, seed=1))
    assert sum(int(line.split()[3]) for line in report if "positions" in line) == 60
    assert [line[:9] for line in report[-4:]] == [f"quarter {number}" for number in (1, 2, 3, 4)]


def test_small_positions_have_both_proofs():
    assert "result proved in 2 of 2, the margin in 2" in results_proved(
        Board(3, 3), 18, 60_000, 2, 1
    )


def test_the_fit_finds_the_constants_that_made_its_samples():
    samples = [
        (margin, links, chance_of(margin, links, 3, 1)) for margin in (1, 4) for links in (25, 50)
    ]
    assert fit(samples) == (0, 3, 1)
