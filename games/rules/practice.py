"""The practice rule: the default opponent, and the line that the clock draws."""

from random import Random

from games.rules.board import Board


def practice_line(board: Board, drawn: int, rng: Random) -> int:
    return rng.choice(practice_choices(board, drawn))


def practice_choices(board: Board, drawn: int) -> list[int]:
    """Take a box; else draw a safe line; else give away as few boxes as possible."""
    lines = board.undrawn(drawn)
    if taking := [line for line in lines if board.closed_by(drawn, line)]:
        return taking
    if safe := [line for line in lines if board.is_safe(drawn, line)]:
        return safe
    costs = {line: boxes_given_away(board, drawn, line) for line in lines}
    fewest = min(costs.values())
    return [line for line in lines if costs[line] == fewest]


def boxes_given_away(board: Board, drawn: int, line: int) -> int:
    """How many boxes an opponent who takes everything collects because of `line`."""
    masks, line_boxes = board.box_masks, board.line_boxes
    drawn |= 1 << line
    touched = list(line_boxes[line])
    taken = 0
    while touched:
        missing = masks[touched.pop()] & ~drawn
        if missing.bit_count() == 1:
            drawn |= missing
            beside = line_boxes[missing.bit_length() - 1]
            taken += sum(not masks[box] & ~drawn for box in beside)
            touched += beside
    return taken
