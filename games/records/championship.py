"""The Chinese computer-games championship: JSON, always 5×5, rows counted from the bottom."""

import json
import re
from collections.abc import Iterator

from games.records.decoding import fold, storable
from games.records.errors import RecordError, unreadable_move
from games.records.limits import too_deep
from games.records.moves import Move, replay, score_warnings
from games.records.phrase import gettext_noop
from games.records.record import Record, RoundRecord
from games.rules import Board

BOARD = Board(5, 5)

_OPENING = re.compile(r'\{\s*+"')
_GAME_KEY = re.compile(r'"\s*+(?:game|piece)\s*+"\s*+:', re.IGNORECASE)
_PIECE = re.compile(r"([rb])\(([a-z])([0-9]{1,2}),([hv])\)")


def recognises(text: str) -> bool:
    return bool(_GAME_KEY.search(text))


def read(text: str) -> Record:
    fields = _fields(_document(text))
    game = fields.get("game")
    if not isinstance(game, list):
        raise RecordError(gettext_noop("This JSON has no list of moves under “game”."))
    position = replay(BOARD, _moves(game))
    return Record(
        BOARD,
        players=(_text(fields.get("r")), _text(fields.get("b"))),
        rounds=(RoundRecord(position.lines),),
        tags={tag: value for tag in ("Event", "Date") if (value := _text(fields.get(tag.lower())))},
        warnings=score_warnings(position, _stated_score(fields)),
    )


def _document(text: str) -> object:
    opening = _OPENING.search(text)
    # Integers stay text: a score may be written either way, and a huge one is no error.
    decoder = json.JSONDecoder(parse_int=str, strict=False)
    try:
        document, end = decoder.raw_decode(
            text.replace("\xa0", " "), opening.start() if opening else 0
        )
    except json.JSONDecodeError as error:
        raise RecordError(
            gettext_noop("The JSON is broken at line %(line)d, column %(column)d."),
            line=error.lineno,
            column=error.colno,
        ) from None
    except RecursionError:
        raise too_deep() from None
    if recognises(text[end:]):
        raise RecordError(gettext_noop("This holds more than one game. Give one at a time."))
    return document


def _fields(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        return {}
    return {key.strip().lower(): field for key, field in value.items()}


def _text(value: object) -> str:
    return storable(value).strip() if isinstance(value, str) else ""


def _moves(game: list[object]) -> Iterator[Move]:
    for number, entry in enumerate(game, 1):
        piece = _text(_fields(entry).get("piece", entry))
        found = _PIECE.fullmatch("".join(fold(piece).split()))
        if not found:
            raise unreadable_move(number, piece or json.dumps(entry), "r(a2,h)")
        player, letter, digits, direction = found.groups()
        # A vertical line goes up from the dot named, so its upper dot is one row higher.
        row = BOARD.rows + 1 - int(digits) - (direction == "v")
        yield Move.from_dot(piece, direction, row, ord(letter) - ord("a"), "rb".index(player))


def _stated_score(fields: dict[str, object]) -> tuple[int, int] | None:
    red, blue = _text(fields.get("rscore")), _text(fields.get("bscore"))
    if re.fullmatch("[0-9]{1,3} [0-9]{1,3}", f"{red} {blue}"):
        return int(red), int(blue)
    return None
