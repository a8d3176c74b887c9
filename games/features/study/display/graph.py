"""The chance to win, line by line: dashed until it is proved, and then with the margin filled."""

import math
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from games.coach.review import Review, Step
from games.coach.verdicts import Verdict

WIDTH, HALF_HEIGHT, PADDING = 360, 50, 6
LEAST_SCALE = 6
# The margin stays inside the line of a proved win.
MARGIN_HEIGHT = HALF_HEIGHT - 3 * PADDING


def graph_of(review: Review) -> dict[str, Any]:
    """For `templates/study/graph.html`. Seat 0 is up, and y is 0 at an even chance."""
    verdicts, total = review.verdicts, max(1, review.final.ply)
    scale = max([LEAST_SCALE, *(abs(it.value) for it in verdicts.values() if it.exact)])

    def x(ply: int) -> str:
        return f"{ply * WIDTH / total:.1f}"

    def chance(ply: int) -> str:
        return f"{(1 - 2 * _chance(verdicts[ply])) * (HALF_HEIGHT - PADDING):.1f}"

    def margin(ply: int) -> str:
        return f"{-verdicts[ply].value * MARGIN_HEIGHT / scale:.1f}"

    def points(plies: list[int], y: Callable[[int], str]) -> str:
        return " ".join(f"{x(ply)},{y(ply)}" for ply in plies)

    paths = {"proved": "", "area": "", "estimated": ""}
    for settled, plies in _stretches(review, lambda step: step.is_settled):
        paths["proved" if settled else "estimated"] += f"M{points(plies, chance)}"
    for exact, plies in _stretches(review, lambda step: step.exact):
        if exact:
            paths["area"] += f"M{x(plies[0])},0 {points(plies, margin)} {x(plies[-1])},0z"
    marks = [
        (x(step.ply + 1), (margin if step.exact else chance)(step.ply + 1), step)
        for step in review.mistakes
    ]
    return paths | {"marks": marks, "pending": x(min(verdicts, default=total))}


def _chance(verdict: Verdict) -> float:
    """An older review is drawn from its margins, for the moment that its chances take to come."""
    known = verdict.expected_score
    return (1 + math.tanh(verdict.value / 10)) / 2 if known is None else known


def _stretches(review: Review, key: Callable[[Step], bool]) -> Iterator[tuple[bool, list[int]]]:
    for holds, steps in groupby(review.steps, key):
        plies = [step.ply for step in steps]
        yield holds, [*plies, plies[-1] + 1]
