"""Little Golem: tags, then one bracket for each turn, as in `;b[hdb];r[vce]`."""

import re
from collections.abc import Iterator
from itertools import count

from games.records.decoding import fold
from games.records.errors import unreadable_move
from games.records.moves import Move, bounded, filled_board, replay
from games.records.record import Record, RoundRecord
from games.records.sizes import parse_size
from games.records.tags import Tags
from games.rules import Board

_EXAMPLE = ";b[hdb]"
_FIRST_TURN = re.compile(r"(?:;\s*+|\b)[br]\s*+\[", re.IGNORECASE)
_RESIGNATION = re.compile(r";?([br])\[resign(?:ed)?\]$")
_RESULT = re.compile(r"(?:1-0|0-1|1/2-1/2|[;)*])$")
_TURN = re.compile(r";?([br])\[([a-z]++)\]|(?P<other>.{1,40})")
_LINE = re.compile(r"([hv])([a-z])([a-z])|.{1,3}")


def recognises(tags: Tags) -> bool:
    return bool(_FIRST_TURN.search(tags.body))


def read(tags: Tags, size: Board | None) -> Record:
    first_turn = _FIRST_TURN.search(tags.body)
    # Without tags, whatever stands above the first turn is a title.
    body = tags.body[first_turn.start() :] if first_turn and not tags else tags.body
    turns = _RESULT.sub("", "".join(fold(body).split()).removeprefix("("))
    resignation = _RESIGNATION.search(turns)
    moves = bounded(_moves(turns[: resignation.start()] if resignation else turns))
    stated = tags.take("Size")
    board = parse_size(stated) if stated else size or filled_board(moves)
    position = replay(board, moves)
    resigned = "br".index(resignation[1]) if resignation and not position.is_over else None
    players = tags.take("Yellow"), tags.take("Red")
    return Record(
        board,
        players=players,
        rounds=(RoundRecord(position.lines, resigned=resigned),),
        tags=tags.about_the_game(),
    )


def _moves(turns: str) -> Iterator[Move]:
    numbers = count(1)
    for turn in _TURN.finditer(turns):
        if turn["other"]:
            raise unreadable_move(next(numbers), turn["other"], _EXAMPLE)
        for line, number in zip(_LINE.finditer(turn[2]), numbers, strict=False):
            if not line[1]:
                raise unreadable_move(number, line[0], _EXAMPLE)
            row, col = (ord(letter) - ord("a") for letter in line.group(2, 3))
            yield Move.from_dot(line[0], line[1], row, col, "br".index(turn[1]))
