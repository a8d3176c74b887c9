from collections.abc import Sequence

from games.rules import Board, IllegalLine


def given_lines(board: Board, lines: Sequence[int]) -> tuple[int, ...]:
    """Lines from outside, if a quick start could have begun with them. Raises `IllegalLine`."""
    drawn = 0
    for line in lines:
        board.check(line)
        if drawn >> line & 1 or not board.is_safe(drawn, line):
            raise IllegalLine("a quick start's lines are all different, and safe")
        drawn |= 1 << line
    return tuple(lines)
