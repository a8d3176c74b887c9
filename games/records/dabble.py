"""Dabble's `.dbl`: the size in dots, then each line as the two boxes that it separates."""

import re

from games.records.decoding import fold
from games.records.errors import RecordError
from games.records.moves import Move, replay, scan
from games.records.phrase import gettext_noop
from games.records.record import Record, RoundRecord
from games.records.sizes import board_of

_HEADER = re.compile(r"^[ \t]*+([0-9]{1,4})[ \t]*+,[ \t]*+([0-9]{1,4})[ \t]*+$", re.MULTILINE)
_BOX = r"\(\s*+([0-9]{1,4})\s*+,\s*+([0-9]{1,4})\s*+\)"
_MOVE = rf"{_BOX}\s*+-\s*+{_BOX}"


def recognises(text: str) -> bool:
    text = fold(text)
    return bool(re.search(_MOVE, text) or _HEADER.fullmatch(text.strip()))


def read(text: str) -> Record:
    text = fold(text)
    header, first_move = _HEADER.search(text), re.search(_MOVE, text)
    if not header or (first_move and first_move.start() < header.start()):
        raise RecordError(
            gettext_noop("A Dabble record begins with its size in dots, on a line such as 6,6.")
        )
    board = board_of(rows=int(header[2]) - 1, cols=int(header[1]) - 1)
    found = scan(text[header.end() :], _MOVE, r"\s", "(1, 1) - (1, 2)")
    return Record(board, rounds=(RoundRecord(replay(board, map(_move, found)).lines),))


def _move(found: re.Match[str]) -> Move:
    x1, y1, x2, y2 = map(int, found.group(1, 2, 3, 4))
    if abs(x1 - x2) + abs(y1 - y2) != 1:
        return Move(found[0], ((y1, x1), (y2, x2)))  # No line: the replay says so.
    # Box (x, y) has the dot (y - 1, x - 1) at its top left, and the later box owns the line.
    direction = "h" if x1 == x2 else "v"
    return Move.from_dot(found[0], direction, max(y1, y2) - 1, max(x1, x2) - 1, None)
