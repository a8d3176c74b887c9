import re

from games.records.decoding import fold
from games.records.errors import RecordError, excerpt
from games.records.phrase import gettext_noop
from games.rules import Board
from games.rules.board import MAX_SIDE

_SIZE = re.compile(r"([0-9]{1,4})(?:\s*+[x×*]\s*+([0-9]{1,4}))?")


def parse_size(text: str) -> Board:
    """`5x6` is five rows of six boxes, and `5` is `5x5`."""
    found = _SIZE.fullmatch(fold(text).strip())
    if not found:
        raise RecordError(
            gettext_noop("Cannot read the size “%(text)s”. Give it in boxes, such as 5x5."),
            text=excerpt(text),
        )
    return board_of(int(found[1]), int(found[2] or found[1]))


def board_of(rows: int, cols: int) -> Board:
    try:
        return Board(rows, cols)
    except ValueError:
        raise RecordError(
            gettext_noop("A board has 1 to %(most)d boxes a side, not %(rows)d×%(cols)d."),
            most=MAX_SIDE,
            rows=rows,
            cols=cols,
        ) from None
