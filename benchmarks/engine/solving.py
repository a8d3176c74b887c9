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
    seconds: list[list[float]] = [[] for _ in engines]
    disagreements = 0
    for _ in range(count):
        lines, values = safe_opening(board, board.line_count - undrawn, rng), set()
        for engine, times in zip(engines, seconds, strict=True):
            with Player(engine) as player:
                answer = player.ask(board, lines, milliseconds)
            times.append(player.seconds if answer.exact else inf)
            values |= {answer.value} if answer.exact else set()
        disagreements += len(values) > 1
    for engine, times in zip(engines, seconds, strict=True):
        proved = sum(1000 * time <= milliseconds for time in times)
        report = (
            f"{engine}, {board.rows}×{board.cols}, {undrawn} undrawn: {proved} of {count} proved "
            f"in {milliseconds} ms; median {1000 * median(times):.0f} ms"
        )
        if times is not seconds[0]:
            report += f", {median(times) / median(seconds[0]):.1f}× that of {engines[0]}"
        yield report
    if len(engines) > 1:
        yield f"proved values that differ: {disagreements}"
