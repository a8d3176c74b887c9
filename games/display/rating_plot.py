"""The numbers behind a profile's rating plot, on a canvas of 100 by 100."""

from dataclasses import dataclass
from math import ceil, floor

STEP = 50


@dataclass(frozen=True, slots=True)
class Plot:
    points: str
    axis: tuple[int, int, int]
    first: int
    last: int
    best: int
    matches: int


def plot(ratings: list[float]) -> Plot | None:
    """`axis` runs from the top down."""
    if len(ratings) < 2:
        return None
    low, high = STEP * (ceil(min(ratings) / STEP) - 1), STEP * (floor(max(ratings) / STEP) + 1)
    matches = len(ratings) - 1
    points = " ".join(
        f"{100 * index / matches:.1f},{100 * (high - rating) / (high - low):.1f}"
        for index, rating in enumerate(ratings)
    )
    first, last, best = map(round, (ratings[0], ratings[-1], max(ratings)))
    return Plot(points, (high, (high + low) // 2, low), first, last, best, matches)
