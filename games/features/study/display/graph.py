"""The margin under best play, line by line. Proved stretches are filled; estimates are dashed."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from games.coach.review import Review

WIDTH, HALF_HEIGHT, PADDING = 360, 50, 6
LEAST_SCALE = 6


def graph_of(review: Review) -> dict[str, Any]:
    """For `templates/study/graph.html`. Seat 0 is up, and y is 0 at a tie."""
    verdicts, total = review.verdicts, max(1, review.final.ply)
    scale = max([LEAST_SCALE, *(abs(verdict.value) for verdict in verdicts.values())])

    def x(ply: int) -> str:
        return f"{ply * WIDTH / total:.1f}"

    def y(ply: int) -> str:
        return f"{-verdicts[ply].value * (HALF_HEIGHT - PADDING) / scale:.1f}"

    paths = {"proved": "", "area": "", "estimated": ""}
    for exact, plies in _stretches(review):
        points = " ".join(f"{x(ply)},{y(ply)}" for ply in plies)
        paths["proved" if exact else "estimated"] += f"M{points}"
        if exact:
            paths["area"] += f"M{x(plies[0])},0 {points} {x(plies[-1])},0z"
    marks = [(x(step.ply + 1), y(step.ply + 1), step) for step in review.mistakes]
    return paths | {"marks": marks, "pending": x(min(verdicts, default=total))}


def _stretches(review: Review) -> Iterator[tuple[bool, list[int]]]:
    for exact, steps in groupby(review.steps, lambda step: step.exact):
        plies = [step.ply for step in steps]
        yield exact, [*plies, plies[-1] + 1]
