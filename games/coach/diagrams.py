"""Positions written as pictures, so that the source shows the board, and those for the rules."""

from textwrap import dedent

from games.rules import Board, Position

DRAWN, DRAWN_LAST = "-|", "=!"


def pictured(picture: str, then: str = "") -> Position:
    """The position with seat 0 to move, followed by the lines named in `then`.

    Dots are `+`. Lines are `-` and `|`, or `=` and `!` for the one that was drawn last.
    """
    rows = dedent(picture).strip("\n").splitlines()
    board = Board(len(rows) // 2, len(rows[0]) // 2)
    strokes = {
        (board.down if y % 2 else board.across)(y // 2, x // 2): char
        for y, row in enumerate(rows)
        for x, char in enumerate(row)
        if char in DRAWN + DRAWN_LAST
    }
    lines = sorted(strokes, key=lambda line: strokes[line] in DRAWN_LAST)
    first = Position.after(board, lines).turn
    return Position.after(board, [*lines, *map(board.named, then.split())], first=first)


_THREE_SIDES = """
    +-+ +
    | !
    + + +

    + +-+
"""
_FEW_SAFE_LINES = """
    +-+-+ +
          |
    +-+-+ +
    |     |
    + + +-+
        |
    +-+ + +
"""
_CHAIN_AND_LOOP = """
    +-+-+ +-+
    |   | |
    + + + + +
    |   | | |
    +-+-+ + +
          | |
    +-+-+-+ +
"""
THREE_THEN_SIX = """
    +-+-+-+
    !
    +-+-+-+
          |
    +-+-+ +
          |
    +-+-+-+
"""

THIRD_SIDE = pictured(_THREE_SIDES)
FOURTH_SIDE = pictured(_THREE_SIDES, "a2b2")
SAFE_LINES = pictured(_FEW_SAFE_LINES)
RUNS = pictured(_CHAIN_AND_LOOP)
OFFERED = pictured(THREE_THEN_SIX)
GREEDY = pictured(THREE_THEN_SIX, "b1b2 c1c2 d1d2 a2a3 b2b3 c2c3 c3d3 c3c4 b3b4 a3a4")
DECLINED = pictured(THREE_THEN_SIX, "b1b2 d1d2")
REWARDED = pictured(THREE_THEN_SIX, "b1b2 d1d2 c1c2 a2a3 b2b3 c2c3 c3d3 c3c4 b3b4 a3a4")
