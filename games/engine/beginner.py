"""A newcomer: overlooks boxes, checks only one side of a line, and never counts a chain."""

from random import Random

from games.rules import Board

NOTICES_A_BOX = 0.85
CHECKS_BOTH_SIDES = 0.8


def beginner_line(board: Board, drawn: int, rng: Random) -> int:
    sides = [(drawn & mask).bit_count() for mask in board.box_masks]
    beside = board.line_boxes
    taking: list[int] = []
    others: list[int] = []
    for line in board.undrawn(drawn):
        (taking if any(sides[box] == 3 for box in beside[line]) else others).append(line)
    if taking and (not others or rng.random() < NOTICES_A_BOX):
        return rng.choice(taking)
    looks_at = all if rng.random() < CHECKS_BOTH_SIDES else any
    seems_safe = [line for line in others if looks_at(sides[box] < 2 for box in beside[line])]
    return rng.choice(seems_safe or others)
