"""Every figure in docs/engine.md, in one run."""

from collections.abc import Iterator
from itertools import pairwise

from benchmarks.engine.answers import known_answers
from benchmarks.engine.duel import duel
from benchmarks.engine.solving import race
from games.engine.levels import LEVELS
from games.rules import Board

FIVE, SIX = Board(5, 5), Board(6, 6)
MILLISECONDS = 100


def targets(peer: str | None, seed: int) -> Iterator[str]:
    yield known_answers("master")
    yield from race(["master", peer] if peer else ["master"], FIVE, 38, 10_000, 21, seed)
    yield from race(["master"], SIX, 52, 1000, 40, seed)
    if peer:
        for board in (FIVE, SIX):
            yield duel("master", peer, board, MILLISECONDS, 100, seed)
    yield duel("master", "practice", SIX, MILLISECONDS, 200, seed)
    for weaker, stronger in pairwise(LEVELS):
        yield duel(stronger, weaker, SIX, MILLISECONDS, 200, seed)
