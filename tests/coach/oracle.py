"""Every way to finish one position, by plain minimax: what the coach's words are held to."""

from functools import cache

import numpy as np

from games.coach.verdicts import for_seat, lead
from games.engine.offer import find_offer


class Oracle:
    def __init__(self, position):
        self.board, self.lines = position.board, position.undrawn
        subsets = np.arange(1 << len(self.lines))
        sizes, self.table = np.bitwise_count(subsets), np.zeros(len(subsets), np.int8)
        needs = [self._subset(~mask) for mask in self.board.box_masks]
        for size in range(1, len(self.lines) + 1):
            layer = subsets[sizes == size]
            self.table[layer] = -127
            for index, line in enumerate(self.lines):
                left = layer[layer >> index & 1 == 1]
                closed = sum(left & needs[box] == 1 << index for box in self.board.line_boxes[line])
                rest = self.table[left ^ 1 << index]
                self.table[left] = np.maximum(
                    self.table[left], np.where(closed, closed + rest, -rest)
                )
        self.value, self.controllers = cache(self._value), cache(self._controllers)
        self.chain_counts = cache(self._chain_counts)

    def margin(self, position, seat):
        """This seat's at the end, with best play."""
        return for_seat(lead(position) + for_seat(self.value(position.drawn), position.turn), seat)

    def may_control(self, position, seat):
        return (seat == position.turn) in self.controllers(position.drawn)

    def _subset(self, drawn):
        return sum(1 << index for index, line in enumerate(self.lines) if not drawn >> line & 1)

    def _value(self, drawn):
        return int(self.table[self._subset(drawn)])

    def _best(self, drawn):
        """What each best line leads to, and whether its player draws again."""
        for line in self.board.undrawn(drawn):
            closed, rest = len(self.board.closed_by(drawn, line)), self.value(drawn | 1 << line)
            if (closed + rest if closed else -rest) == self.value(drawn):
                yield drawn | 1 << line, bool(closed)

    def _controllers(self, drawn):
        """Over all best play: whether it is the mover who is first able to decline boxes."""
        if find_offer(self.board, drawn).handout:
            return {True}
        return {it == again for after, again in self._best(drawn) for it in self.controllers(after)}

    def _chain_counts(self, drawn):
        """Over all best play: how many long chains are opened."""
        is_quiet, counts = not find_offer(self.board, drawn).boxes, set()
        for after, _again in self._best(drawn):
            offer = find_offer(self.board, after)
            opens = is_quiet and offer.boxes >= 3 and offer.handout.boxes == 2
            counts |= {opens + count for count in self.chain_counts(after)}
        return counts or {0}
