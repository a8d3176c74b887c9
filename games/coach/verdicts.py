"""What the engine makes of a position, as a final margin for seat 0."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from games.rules import Board, Position


@dataclass(frozen=True, slots=True)
class Contrast:
    """The `better` turn that a proved mistake passed over, and what best play makes of each.

    `control` is as it stands after the better turn. `long_chains` counts those that are still
    opened after that turn and after the mistake. Whatever was not proved in time is empty.
    """

    better: tuple[int, ...] = ()
    control: int | None = None
    long_chains: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Verdict:
    """`best` is None on a full board.

    `control` is the seat to which best play opens the next long chain or loop. It is None if
    the value is an estimate, or if no such chain is to come. An estimate has seat 0's `chance`,
    a win counting 1 and a tie ½; `is_settled` says that this result is proved.
    """

    value: int
    best: int | None
    exact: bool
    control: int | None = None
    chance: float | None = None
    is_settled: bool = False
    contrast: Contrast | None = None

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> Self:
        """The reverse of `astuple`, for a row of any release that has been through JSON."""
        verdict = cls(*row[:6])
        if len(row) < 7 or row[6] is None:
            return verdict
        better, control, long_chains = row[6]
        return replace(verdict, contrast=Contrast(tuple(better), control, tuple(long_chains)))

    @property
    def expected_score(self) -> float | None:
        """Seat 0's. None for an estimate that was stored before chances were."""
        return (result(self.value) + 1) / 2 if self.exact else self.chance

    @property
    def proved_result(self) -> int | None:
        """Seat 0's, as `result` gives it."""
        return result(self.value) if self.exact or self.is_settled else None

    def for_seat(self, seat: int) -> Self:
        """As if this seat were seat 0, and back."""
        if not seat:
            return self
        return replace(
            self,
            value=-self.value,
            control=None if self.control is None else 1 - self.control,
            chance=None if self.chance is None else 1 - self.chance,
            contrast=None,
        )


def for_seat(value: int, seat: int) -> int:
    """Turns seat 0's margin into this seat's, and back."""
    return -value if seat else value


def lead(position: Position) -> int:
    first, second = position.boxes
    return first - second


def result(margin: int) -> int:
    """1 for a win, 0 for a tie, -1 for a loss."""
    return (margin > 0) - (margin < 0)


def final_score(board: Board, margin: int) -> tuple[int, int]:
    """The boxes of the player with this proved margin, and their opponent's."""
    own = (board.box_count + margin) // 2
    return own, board.box_count - own
