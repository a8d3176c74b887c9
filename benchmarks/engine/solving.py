"""How long engines take to prove the same positions."""

from collections.abc import Iterator, Sequence
from math import inf
from random import Random
from statistics import median

from benchmarks.engine.openings import safe_opening
from benchmarks.engine.player import Player
from games.rules import Board


def race(
    engines: Sequence[str], board: Board, undrawn: int, milliseconds: int, count: int, seed: int
) -> Iterator[str]:
    """Each position gets a new process, so that no table carries over."""
    rng = Random(seed)
    elapsed: list[list[float]] = [[] for _ in engines]
    cpu: list[list[float]] = [[] for _ in engines]
    disagreements = 0
    for _ in range(count):
        lines, values = safe_opening(board, board.line_count - undrawn, rng), set()
        for index, engine in enumerate(engines):
            with Player(engine) as player:
                answer = player.ask(board, lines, milliseconds)
            elapsed[index].append(1000 * player.seconds if answer.exact else inf)
            cpu[index].append(1000 * player.cpu_seconds if answer.exact else inf)
            values |= {answer.value} if answer.exact else set()
        disagreements += len(values) > 1
    for index, engine in enumerate(engines):
        proved = sum(time <= milliseconds for time in elapsed[index])
        yield (
            f"{engine}, {board.rows}×{board.cols}, {undrawn} undrawn: {proved} of {count} proved "
            f"in {milliseconds} ms; median {_median(elapsed, index)} elapsed, "
            f"{_median(cpu, index)} of CPU"
        )
    if len(engines) > 1:
        yield f"proved values that differ: {disagreements}"


def _median(times: list[list[float]], index: int) -> str:
    """With its ratio to the first engine's. An unproved position counts as endless."""
    ours, first = median(times[index]), median(times[0])
    return f"{ours:.0f} ms" + (f" ({ours / first:.1f}×)" if index and first else "")
