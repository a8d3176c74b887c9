"""OpenSpiel's action strings, such as `P1(h,0,2)`, bare or as a printed list."""

import re

from games.records.decoding import fold
from games.records.moves import Move, bounded, filled_board, replay, scan
from games.records.record import Record, RoundRecord
from games.rules import Board

_OPENING = re.compile(r"\bp[0-9]\s*+\(\s*+[a-z]\s*+,")
_MOVE = r"p([12])\s*+\(\s*+([hv])\s*+,\s*+([0-9]{1,4})\s*+,\s*+([0-9]{1,4})\s*+\)"
_BETWEEN_MOVES = r"\s,;\"'\]"


def recognises(text: str) -> bool:
    return bool(_OPENING.search(fold(text)))


def read(text: str, size: Board | None) -> Record:
    text = fold(text)
    opening = _OPENING.search(text)
    actions = text[opening.start() if opening else 0 :]
    moves = bounded(
        Move.from_dot(found[0], found[2], int(found[3]), int(found[4]), int(found[1]) - 1)
        for found in scan(actions, _MOVE, _BETWEEN_MOVES, "P1(h,0,2)")
    )
    board = size or filled_board(moves)
    return Record(board, rounds=(RoundRecord(replay(board, moves).lines),))
