"""What turns rounds into a match: points, who starts, and the clock's limits."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Self

from games.rules.board import Board, Start
from games.rules.position import Position

MIN_SIDE = 2
MAX_ROUNDS_TO_WIN = 5
MAX_ROUNDS = 50
DAY_SECONDS = 86_400
SLOW_SECONDS = (DAY_SECONDS, 3 * DAY_SECONDS, 7 * DAY_SECONDS)
TIMEOUTS_TO_FORFEIT = 3
FRESH_ROUND_SECONDS = 60
LINES_TO_COUNT_A_RESIGNATION = 5
LINES_TO_COUNT_A_ROUND = 12
BOXES_TO_BEAT_A_LEVEL = 25


@dataclass(frozen=True, slots=True)
class Score:
    """Match points. A tied round gives nobody one.

    >>> Score(2).after(0).after(None).after(1).after(1).winner
    1
    """

    rounds_to_win: int
    points: tuple[int, ...] = (0, 0)

    @property
    def winner(self) -> int | None:
        return next(
            (seat for seat, won in enumerate(self.points) if won >= self.rounds_to_win), None
        )

    def after(self, round_winner: int | None) -> Self:
        points = tuple(won + (seat == round_winner) for seat, won in enumerate(self.points))
        return replace(self, points=points)


def starter(round_number: int, alternate: bool, seats: int = 2, first: int = 0) -> int:
    """With more than two seats the start always moves on."""
    return (first + round_number - 1) % seats if alternate or seats > 2 else first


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
    *_, drawn_by_two, _most = sorted(map(position.movers.count, range(position.seats)))
    return position.is_over or drawn_by_two >= LINES_TO_COUNT_A_RESIGNATION


def is_long_enough(position: Position) -> bool:
    """Whether a round began with enough lines to draw for its point to be on the leaderboard."""
    return position.lines_left + position.ply >= LINES_TO_COUNT_A_ROUND


def can_beat_a_level(board: Board, start: str) -> bool:
    """Whether a win on this board says that the computer's level is beaten."""
    return board.box_count >= BOXES_TO_BEAT_A_LEVEL and start in (Start.STANDARD, Start.QUICK)
