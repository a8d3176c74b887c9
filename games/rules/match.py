"""What turns rounds into a match: points, who starts, and the clock's limits."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Self

from games.rules.position import Position

MIN_SIDE = 2
MAX_ROUNDS_TO_WIN = 5
DAY_SECONDS = 86_400
TIMEOUTS_TO_FORFEIT = 3
FRESH_ROUND_SECONDS = 60
LINES_TO_COUNT_A_RESIGNATION = 5


@dataclass(frozen=True, slots=True)
class Score:
    """Match points. A tied round gives nobody one.

    >>> Score(2).after(0).after(None).after(1).after(1).winner
    1
    """

    rounds_to_win: int
    points: tuple[int, int] = (0, 0)

    @property
    def winner(self) -> int | None:
        return next((seat for seat in (0, 1) if self.points[seat] >= self.rounds_to_win), None)

    def after(self, round_winner: int | None) -> Self:
        first, second = self.points
        return replace(self, points=(first + (round_winner == 0), second + (round_winner == 1)))


def starter(round_number: int, alternate: bool) -> int:
    return (round_number - 1) % 2 if alternate else 0


def seconds_for_line(turn_seconds: int, round_number: int, ply: int) -> int:
    """The first line of a later round gets longer: its player may have looked away."""
    if round_number > 1 and ply == 0:
        return max(turn_seconds, FRESH_ROUND_SECONDS)
    return turn_seconds


def idle_limit(turn_seconds: int | None) -> timedelta:
    """How long a match may sit with no clock running before it is abandoned."""
    if turn_seconds is None:
        return timedelta(days=30)
    return timedelta(days=7 if turn_seconds >= DAY_SECONDS else 1)


def was_contested(position: Position) -> bool:
    """Whether a round was played out, or went far enough for its resignation to count."""
    drawn_by_each = min(position.movers.count(0), position.movers.count(1))
    return position.is_over or drawn_by_each >= LINES_TO_COUNT_A_RESIGNATION
