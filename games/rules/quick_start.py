"""A round that opens with about a third of its lines drawn."""

from random import Random

from games.rules.board import Board


def quick_start(board: Board, rng: Random, unlike: tuple[int, ...] = ()) -> tuple[int, ...]:
    """Lines that give no box a third side, and look the same after a half turn.

    >>> len(quick_start(Board(6, 6), Random(1)))
    28
    """
    while (lines := _scatter(board, rng)) == unlike:
        pass
    return lines


def _scatter(board: Board, rng: Random) -> tuple[int, ...]:
    drawn = 0
    for line in rng.sample(range(board.line_count), board.line_count):
        if drawn.bit_count() >= board.line_count // 3:
            break
        pair = (line, board.opposite(line))
        tried = drawn | 1 << pair[0] | 1 << pair[1]
        if all(board.sides(tried, box) <= 2 for it in pair for box in board.line_boxes[it]):
            drawn = tried
    return tuple(line for line in range(board.line_count) if drawn >> line & 1)
