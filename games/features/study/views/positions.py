"""A position in an address or a form: `size`, `start`, `first`, `given` and `lines`."""

from random import Random

from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from games.coach import codes
from games.records import RecordError, parse_size
from games.records.moves import given_lines
from games.rules import Board, IllegalLine, Position, Start
from games.rules.quick_start import quick_start
from games.runtime import refusals

DEFAULT_SIZE = "6x6"


def position_in(fields: QueryDict) -> Position:
    """Raises `Malformed`."""
    try:
        board = parse_size(fields.get("size") or DEFAULT_SIZE)
    except RecordError as error:
        raise refusals.Malformed(error.phrase.render(_)) from None
    start, first = fields.get("start") or Start.STANDARD, fields.get("first") or "0"
    if start not in tuple(Start) or first not in ("0", "1"):
        raise _unreadable()
    given = _given(board, fields) if start == Start.QUICK else ()
    opening = Position.opening(board, Start(start), int(first), given)
    return continued(opening, fields.get("lines", ""))


def continued(position: Position, code: str) -> Position:
    """Raises `Malformed`."""
    try:
        for line in codes.decode(code):
            position = position.draw(line)
    except IllegalLine:
        raise _unreadable() from None
    return position


def fields_of(position: Position) -> dict[str, str]:
    return {
        "size": f"{position.board.rows}x{position.board.cols}",
        "start": position.start.value,
        "first": str(position.first),
        "lines": codes.encode(position.lines),
        **({"given": codes.encode(position.given)} if position.start == Start.QUICK else {}),
    }


def analysis_url(position: Position) -> str:
    return f"{reverse('analysis')}?{urlencode(fields_of(position))}"


def _given(board: Board, fields: QueryDict) -> tuple[int, ...]:
    """A new board is dealt its own."""
    if "given" not in fields and not fields.get("lines"):
        return quick_start(board, Random())
    try:
        return given_lines(board, codes.decode(fields.get("given", "")))
    except IllegalLine:
        raise _unreadable() from None


def _unreadable() -> refusals.Malformed:
    return refusals.Malformed(_("That is not a position. Part of the address may be missing."))
