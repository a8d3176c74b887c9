"""Calls that the site sends to workers."""

from random import Random

from games.engine.play import choose
from games.rules import Board

_rng = Random()


def choose_line(
    board: Board, drawn: int, level: str, milliseconds: int, lead: int | None = None, seats: int = 2
) -> int:
    return choose(board, drawn, level, milliseconds, _rng, lead, seats).line
