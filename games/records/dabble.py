"""The `.dbl` files of Dabble and KSquares, which look alike: a size, then pairs of points.

Dabble counts its size in dots, and its points are the two boxes that a line separates. KSquares
counts in boxes, and its points are the line's two dots.
"""

import re
from dataclasses import replace

from games.records.decoding import fold
from games.records.errors import RecordError
from games.records.moves import Move, bounded, replay, scan
from games.records.phrase import Phrase, gettext_noop
from games.records.record import Record, RoundRecord
from games.records.sizes import board_of

HEADER = re.compile(r"^[ \t]*+([0-9]{1,4})[ \t]*+,[ \t]*+([0-9]{1,4})[ \t]*+$", re.MULTILINE)
_COMMENT = re.compile(r"^[ \t]*+#.*", re.MULTILINE)
_POINT = r"\(\s*+([0-9]{1,4})\s*+,\s*+([0-9]{1,4})\s*+\)"
_MOVE = rf"{_POINT}\s*+-\s*+{_POINT}"


def recognises(text: str) -> bool:
    text = _COMMENT.sub("", fold(text))
    return bool(re.search(_MOVE, text) or HEADER.fullmatch(text.strip()))


def read(text: str) -> Record:
    """The reading under which every line is legal, and Dabble's if both are."""
    text = _COMMENT.sub("", fold(text))
    header, first_move = HEADER.search(text), re.search(_MOVE, text)
    if not header or (first_move and first_move.start() < header.start()):
        raise RecordError(
            gettext_noop("A Dabble or KSquares record begins with its size, on a line such as 6,6.")
        )
    cols, rows = int(header[1]), int(header[2])
    dots = bounded(map(_between_dots, scan(text[header.end() :], _MOVE, r"\s", "(1, 1) - (1, 2)")))
    dabble = _reading(rows - 1, cols - 1, list(map(_between_boxes, dots)))
    ksquares = _reading(rows, cols, dots)
    if isinstance(dabble, RecordError):
        if isinstance(ksquares, RecordError):
            raise max(dabble, ksquares, key=_moves_read)
        return ksquares
    # To fill Dabble's board, KSquares' players would have to draw every inner line and no other.
    if isinstance(ksquares, RecordError) or len(dots) == dabble.board.line_count:
        return dabble
    doubt = gettext_noop(
        "This was read as Dabble’s, on %(dabble)s boxes. "
        "It could also be KSquares’, on %(ksquares)s."
    )
    sizes = {"dabble": f"{rows - 1}×{cols - 1}", "ksquares": f"{rows}×{cols}"}
    return replace(dabble, warnings=(Phrase(doubt, sizes),), other_reading=ksquares)


def _reading(rows: int, cols: int, moves: list[Move]) -> Record | RecordError:
    try:
        board = board_of(rows, cols)
        return Record(board, rounds=(RoundRecord(replay(board, moves).lines),))
    except RecordError as error:
        return error


def _moves_read(error: RecordError) -> int:
    number = error.phrase.facts.get("number")
    return number if isinstance(number, int) else 0


def _between_dots(found: re.Match[str]) -> Move:
    x1, y1, x2, y2 = map(int, found.group(1, 2, 3, 4))
    return Move(found[0], ((y1, x1), (y2, x2)))


def _between_boxes(move: Move) -> Move:
    (y1, x1), (y2, x2) = move.dots
    if abs(x1 - x2) + abs(y1 - y2) != 1:
        return move  # No line: the replay says so.
    # Box (x, y) has the dot (y - 1, x - 1) at its top left, and the later box owns the line.
    direction = "h" if x1 == x2 else "v"
    return Move.from_dot(move.text, direction, max(y1, y2) - 1, max(x1, x2) - 1, None)
