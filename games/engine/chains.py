"""A position with no box on offer, as chains that run between joints and the ground.

A joint is a box with three or four undrawn sides, and the ground is everything off the board.
All lines of one chain are the same move. A safe line is a chain of no boxes.
"""

from typing import NamedTuple

from games.engine.offer import CHAIN_HANDOUT, LOOP_HANDOUT
from games.rules import Board

GROUND = -1
LONG = 3


class Chain(NamedTuple):
    """`ends` holds two joints or `GROUND`, and nothing for a loop. `line` opens it best."""

    boxes: int
    ends: tuple[int, ...]
    line: int

    @property
    def touches_joint(self) -> bool:
        return self.ends not in ((), (GROUND, GROUND))

    @property
    def handout(self) -> int:
        """The boxes that its taker gives back to keep control; 0 if they cannot."""
        if self.boxes < LONG:
            return 0
        return CHAIN_HANDOUT if self.ends else LOOP_HANDOUT


def count_links(chains: list[Chain]) -> int:
    """The chains that touch a joint: the measure of how hard a position is to solve."""
    return sum(chain.touches_joint for chain in chains)


def opening_value(boxes: int, handout: int, rest_value: int) -> int:
    """The margin for opening a chain, given the margin of whoever has to move after it."""
    taken = boxes + rest_value
    return -max(taken, boxes - 2 * handout - rest_value) if handout else -taken


def find_chains(board: Board, drawn: int) -> list[Chain]:
    undrawn = [mask & ~drawn for mask in board.box_masks]
    beside = board.line_boxes

    def walk(start: int, box: int) -> tuple[list[int], int | None]:
        """The lines met from `start` on through `box`, and the end: None around a loop."""
        lines: list[int] = []
        line = start
        while box != GROUND and undrawn[box].bit_count() == 2:
            line = (undrawn[box] ^ 1 << line).bit_length() - 1
            if line == start:
                return lines, None
            lines.append(line)
            box = sum(beside[line]) - box if len(beside[line]) == 2 else GROUND
        return lines, box

    chains, seen = [], set()
    for line in board.undrawn(drawn):
        if line in seen:
            continue
        one, other = (*beside[line], GROUND)[:2]
        before, first = walk(line, one)
        after, last = ([], None) if first is None else walk(line, other)
        lines = [*reversed(before), line, *after]
        seen.update(lines)
        if first is None or last is None:
            chains.append(Chain(len(lines), (), line))
        else:
            # The middle line, so that a chain of two cannot be declined.
            chains.append(Chain(len(lines) - 1, (first, last), lines[len(lines) // 2]))
    return chains
