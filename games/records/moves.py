"""What every format has in common: moves between dots, which the rules then judge."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from games.records.errors import RecordError, SizeNeeded, excerpt, unreadable_move
from games.records.phrase import Phrase, gettext_noop
from games.records.sizes import board_of
from games.rules import Board, IllegalLine, LineTaken, OffBoard, Position, Start
from games.rules.board import MAX_SIDE, Dot

# One more than any board holds: that many moves already include an illegal one.
MOST_MOVES = Board(MAX_SIDE, MAX_SIDE).line_count + 1
# As in `1. a1-b1`. It carries no meaning.
MOVE_NUMBER = r"[0-9]{1,4}+[ \t]*+(?:\.{1,3}+|\))"


@dataclass(frozen=True, slots=True)
class Move:
    """`text` is the move as the file spells it, and `seat` its player if the file says."""

    text: str
    dots: tuple[Dot, Dot]
    seat: int | None = None

    @classmethod
    def from_dot(cls, text: str, direction: str, row: int, col: int, seat: int | None) -> "Move":
        """The line from a dot to the right (`h`) or downwards (`v`)."""
        end = (row, col + 1) if direction == "h" else (row + 1, col)
        return cls(text, ((row, col), end), seat)


def bounded(moves: Iterable[Move]) -> list[Move]:
    return list(islice(moves, MOST_MOVES))


def scan(text: str, move: str, filler: str, example: str) -> Iterator[re.Match[str]]:
    """Each match of `move` in a text that may hold nothing else but `filler` characters."""
    token = re.compile(rf"{move}|(?P<other>[^{filler}].{{0,40}})")
    for number, found in enumerate(token.finditer(text), 1):
        if found["other"]:
            raise unreadable_move(number, found["other"], example)
        yield found


def filled_board(moves: Sequence[Move]) -> Board:
    """The board of a whole game that does not state its size."""
    dots = [dot for move in moves for dot in move.dots]
    rows, cols = (max((dot[axis] for dot in dots), default=0) for axis in (0, 1))
    if not rows or not cols or len(moves) < 2 * rows * cols + rows + cols:
        raise SizeNeeded
    return board_of(rows, cols)


def replay(
    board: Board, moves: Iterable[Move], start: Start = Start.STANDARD, first: int = 0
) -> Position:
    position = Position.opening(board, start, first)
    for move in moves:
        position = draw(position, move)
    return position


def score_warnings(position: Position, stated: tuple[int, ...] | None) -> tuple[Phrase, ...]:
    """The lines decide the score, but a whole game that states another may be mistyped."""
    if stated is None or not position.is_over or stated == position.boxes:
        return ()
    template = gettext_noop("The record states %(stated)s, but its lines give %(counted)s.")
    scores = {"stated": stated, "counted": position.boxes}
    return (Phrase(template, {name: "–".join(map(str, it)) for name, it in scores.items()}),)


def draw(position: Position, move: Move) -> Position:
    (row, col), (end_row, end_col) = move.dots
    if position.is_over:
        reason = gettext_noop("every line is already drawn")
    elif abs(row - end_row) + abs(col - end_col) != 1:
        reason = gettext_noop("a line joins two neighbouring dots, across or down")
    else:
        try:
            after = position.draw(position.board.between(*move.dots))
        except OffBoard:
            reason = gettext_noop("that line is off the board")
        except LineTaken:
            reason = gettext_noop("that line is already drawn")
        else:
            if move.seat in (None, position.turn):
                return after
            reason = gettext_noop("it is the other player's turn")
    raise RecordError(
        gettext_noop("Move %(number)d, %(text)s, is illegal: %(reason)s."),
        number=position.ply + 1,
        text=excerpt(move.text),
        reason=Phrase(reason),
    )


def given_lines(board: Board, lines: Sequence[int]) -> tuple[int, ...]:
    """Lines from outside, if a quick start could have begun with them. Raises `IllegalLine`."""
    drawn = 0
    for line in lines:
        board.check(line)
        if drawn >> line & 1 or not board.is_safe(drawn, line):
            raise IllegalLine("a quick start's lines are all different, and safe")
        drawn |= 1 << line
    return tuple(lines)
