"""What the engine makes of a position, as a final margin for seat 0."""

from dataclasses import dataclass

from games.rules import Board, Position


@dataclass(frozen=True, slots=True)
class Verdict:
    """`best` is None on a full board.

    `control` is the seat to which best play opens the next long chain or loop. It is None if
    the value is an estimate, or if no such chain is to come.
    """

    value: int
    best: int | None
    exact: bool
    control: int | None = None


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
