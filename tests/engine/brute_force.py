"""The rules and nothing else: the reference that every shortcut is checked against."""

import numpy as np

from games.engine.offer import find_offer


def line_values_by_brute_force(board, drawn):
    """Values of every subset of the undrawn lines, from the full board backwards."""
    lines = board.undrawn(drawn)
    needs = [
        sum(1 << index for index, line in enumerate(lines) if mask >> line & 1)
        for mask in board.box_masks
    ]
    subsets = np.arange(1 << len(lines))
    sizes = np.bitwise_count(subsets)
    values = np.zeros(len(subsets), np.int16)

    def after_drawing(index, left):
        closed = sum(left & needs[box] == 1 << index for box in board.line_boxes[lines[index]])
        rest = values[left ^ 1 << index]
        return np.where(closed, closed + rest, -rest)

    for size in range(1, len(lines) + 1):
        layer = subsets[sizes == size]
        values[layer] = -board.box_count
        for index in range(len(lines)):
            left = layer[layer >> index & 1 == 1]
            values[left] = np.maximum(values[left], after_drawing(index, left))
    return {line: int(after_drawing(index, subsets[-1:])[0]) for index, line in enumerate(lines)}


def scattered(board, undrawn, rng):
    """Any lines at all: boxes on offer in several places, and double-crosses pending."""
    return board.full - sum(1 << line for line in rng.sample(range(board.line_count), undrawn))


def played(board, undrawn, rng):
    """Safe lines, then chains given away at random, the last of them perhaps half taken."""
    drawn = 0
    while board.line_count - drawn.bit_count() > undrawn:
        lines = board.undrawn(drawn)
        safe = [line for line in lines if board.is_safe(drawn, line)]
        drawn |= 1 << rng.choice(find_offer(board, drawn).closing or safe or lines)
    return drawn


def mask(lines):
    return sum(1 << line for line in lines)
