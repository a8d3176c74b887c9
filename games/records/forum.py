"""What Little Golem's players write: each line's midpoint, as in `h7j9i8` or `1.h7 2.j9`.

The grid has a column and a row for each dot and each box. Rows count from 1 at the bottom.
"""

import re
from collections.abc import Iterator
from itertools import islice

from games.records.decoding import fold
from games.records.errors import RecordError, SizeNeeded, excerpt
from games.records.moves import MOST_MOVES, MOVE_NUMBER, Move, replay, scan
from games.records.phrase import Phrase, gettext_noop
from games.records.record import Record, RoundRecord
from games.records.sizes import parse_size
from games.records.tags import Tags
from games.rules import Board

USUAL_BOARD = Board(5, 5)

_POINT = r"([a-z])([0-9]{1,2})(?![0-9])"
_MOVE = rf"(?:{MOVE_NUMBER}\s*+)?{_POINT}"
_PAIR = rf"(?<![a-z]){_MOVE}[\s,;]*+(?:{_MOVE}|\Z)"
_OPENING = re.compile(rf"^[ \t]*+{_PAIR}", re.MULTILINE)
_RESIGNATION = re.compile(rf"(?:{MOVE_NUMBER}\s?)?resign(?:s|ed)?$")
_COMMENT = re.compile("#.*")


def recognises(tags: Tags) -> bool:
    """Two dots of ours are neighbours, so they are never both midpoints."""
    body = _body(tags)
    opening = _OPENING.search(body)
    if not opening or re.search(r"[a-z][0-9]{1,2}\s*+-\s*+[a-z][0-9]", body[: opening.end()]):
        return False
    return all(_is_midpoint(*point) for point in re.findall(_POINT, opening[0]))


def read(tags: Tags, size: Board | None) -> Record:
    body = _body(tags)
    opening = _OPENING.search(body)
    if opening and not re.search(_PAIR, body[: opening.start()]):
        body = body[opening.start() :]  # What stands above is a title.
    resignation = _RESIGNATION.search(body)
    found = scan(body[: resignation.start()] if resignation else body, _MOVE, r"\s,;", "h7")
    points = [(move[1], move[2]) for move in islice(found, MOST_MOVES)]
    stated = tags.take("Size")
    board = parse_size(stated) if stated else size
    warnings = () if board else (_assume_usual_board(points),)
    board = board or USUAL_BOARD
    position = replay(board, _moves(board, points))
    resigned = position.turn if resignation and not position.is_over else None
    players = tags.take("Yellow") or tags.take("A"), tags.take("Red") or tags.take("B")
    return Record(
        board,
        players=players,
        rounds=(RoundRecord(position.lines, resigned=resigned),),
        tags=tags.about_the_game(),
        warnings=warnings,
    )


def _body(tags: Tags) -> str:
    return _COMMENT.sub("", fold(tags.body)).rstrip().removesuffix(".")


def _is_midpoint(letter: str, digits: str) -> bool:
    return (ord(letter) - ord("a") + int(digits)) % 2 == 0


def _assume_usual_board(points: list[tuple[str, str]]) -> Phrase:
    if any(letter > "k" or int(digits) > 11 for letter, digits in points):
        raise SizeNeeded(
            gettext_noop(
                "This record does not state the size of its board, and its lines do not fit "
                "5×5. Give the size in boxes, such as 6x6."
            )
        )
    return Phrase(gettext_noop("The record states no size, so it was read on 5×5 boxes."))


def _moves(board: Board, points: list[tuple[str, str]]) -> Iterator[Move]:
    for number, (letter, digits) in enumerate(points, 1):
        if not _is_midpoint(letter, digits):
            raise RecordError(
                gettext_noop("Move %(number)d, %(text)s, is a dot or a box, and not a line."),
                number=number,
                text=excerpt(letter + digits),
            )
        x, y = ord(letter) - ord("a"), 2 * board.rows + 1 - int(digits)
        yield Move.from_dot(letter + digits, "h" if x % 2 else "v", y // 2, x // 2, None)
