"""A game clock: a bank of time for each seat, in milliseconds."""

from dataclasses import dataclass, replace
from typing import Self

from games.rules.position import Position

MAX_BANK_SECONDS = 3 * 3600
MAX_INCREMENT_SECONDS = 180
# For each line, until the banks run.
OPENING_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Clock:
    """
    >>> Clock.full(60, 1, seats=2).after_line(0, left=57_000, passed=True).banks
    (58000, 60000)
    """

    banks: tuple[int, ...]
    increment: int

    @classmethod
    def full(cls, seconds: int, increment_seconds: int, seats: int) -> Self:
        return cls((seconds * 1000,) * seats, increment_seconds * 1000)

    def with_left(self, seat: int, left: int) -> Self:
        """A bank can only have run down."""
        bank = max(0, min(left, self.banks[seat]))
        return replace(self, banks=(*self.banks[:seat], bank, *self.banks[seat + 1 :]))

    def after_line(self, seat: int, left: int, passed: bool) -> Self:
        """The increment comes when the turn passes, not for each line of a chain."""
        banks = list(self.with_left(seat, left).banks)
        banks[seat] += self.increment * passed
        return replace(self, banks=tuple(banks))


def banks_run(position: Position) -> bool:
    """Not until each player has drawn a line."""
    return len({*position.movers, *position.out}) == position.seats
