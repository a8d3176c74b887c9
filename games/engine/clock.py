"""A deadline, turned into the node counts that the kernel understands."""

from time import perf_counter
from typing import Self

# Slow enough for a modest machine: a slice sized by it should not overrun the deadline.
NODES_PER_SECOND = 100_000
LEAST_NODES, MOST_NODES = 100, 4_000


class Clock:
    def __init__(self, milliseconds: float) -> None:
        self._deadline = perf_counter() + milliseconds / 1000

    @property
    def seconds_left(self) -> float:
        return self._deadline - perf_counter()

    @property
    def expired(self) -> bool:
        return self.seconds_left <= 0

    @property
    def nodes(self) -> int:
        """How far the kernel may run before the time is read again."""
        return int(min(MOST_NODES, max(LEAST_NODES, self.seconds_left * NODES_PER_SECOND)))

    def share(self, fraction: float) -> Self:
        return type(self)(1000 * self.seconds_left * fraction)
