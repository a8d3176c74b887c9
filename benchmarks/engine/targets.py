"""Every figure in docs/engine.md, in one run."""

from collections.abc import Iterator

from benchmarks.engine.answers import known_answers
from benchmarks.engine.calibration import calibration
from benchmarks.engine.duel import duel
from benchmarks.engine.ladder import ladder
from benchmarks.engine.results import results_proved
from benchmarks.engine.solving import race
from games.rules import Board

FIVE, SIX = Board(5, 5), Board(6, 6)
MILLISECONDS = 100


def targets(peer: str | None, seed: int) -> Iterator[str]:
    engines = ["master", peer] if peer else ["master"]
    yield known_answers("master")
    for undrawn in (52, 54):
        yield from race(engines, SIX, undrawn, 1000, 20, seed)
    for undrawn in (52, 54, 56):
        yield results_proved(SIX, undrawn, 1000, 20, seed)
    yield from calibration(500, 10, seed)
    for board in (FIVE, SIX):
        if peer:
            yield duel("master", peer, board, MILLISECONDS, 400, seed)
        yield from ladder(board, MILLISECONDS, 400, seed)
