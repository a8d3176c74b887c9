"""Positions written as pictures, so that a lesson's source shows its board."""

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
