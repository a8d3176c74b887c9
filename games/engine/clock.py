"""A deadline, turned into the node counts that the kernel understands."""

from time import perf_counter
from typing import Self

# Slow enough for a modest machine: a slice sized by it should not overrun the deadline.
NODES_PER_SECOND = 150_000
LEAST_NODES, MOST_NODES = 200, 4_000


class Clock:
    def __init__(self, milliseconds: float) -> None:
        self._deadline = perf_counter() + milliseconds / 1000

    @property
    def milliseconds_left(self) -> float:
        return 1000 * (self._deadline - perf_counter())

    @property
    def expired(self) -> bool:
        return self.milliseconds_left <= 0

    @property
    def nodes(self) -> int:
        """How far the kernel may run before the time is read again."""
        affordable = self.milliseconds_left * NODES_PER_SECOND / 1000
        return int(min(MOST_NODES, max(LEAST_NODES, affordable)))

    def share(self, fraction: float, most_milliseconds: float = float("inf")) -> Self:
        return type(self)(min(self.milliseconds_left * fraction, most_milliseconds))
