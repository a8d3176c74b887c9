"""Each rung against the one below, and the ratings that follow from those scores."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log10

from benchmarks.engine.duel import margins_between, score_of, wilson_interval
from games.engine.levels import LEVELS, RATINGS
from games.rules import Board


def ladder(
    board: Board, milliseconds: int, rounds: int, seed: int, levels: Sequence[str] = LEVELS
) -> Iterator[str]:
    """The lowest rung keeps its rating, and each other adds the Elo gap that its score implies."""
    rating = float(RATINGS[levels[0]])
    yield f"{levels[0]:10} rating {rating:4.0f}"
    for weaker, stronger in pairwise(levels):
        score = score_of(margins_between(stronger, weaker, board, milliseconds, rounds, seed)[0])
        low, high = wilson_interval(score, rounds)
        rating += elo_gap(score, rounds)
        yield (
            f"{stronger:10} rating {rating:4.0f}; {score:.1%} (95%: {low:.1%} to {high:.1%}) "
            f"against {weaker}, {board.rows}×{board.cols}, {rounds} rounds"
        )


def elo_gap(score: float, rounds: int) -> float:
    """A clean sweep counts as half a round short of one, or the gap would be endless."""
    score = min(max(score, 0.5 / rounds), 1 - 0.5 / rounds)
    return 400 * log10(score / (1 - score))
