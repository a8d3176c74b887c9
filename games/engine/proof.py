"""The exact value of a position with no box on offer, closed in on from both sides."""

import numpy as np

from games.engine.clock import Clock
from games.engine.kernel.key import key_of
from games.engine.kernel.search import OUT_OF_NODES, search
from games.engine.root import Root
from games.engine.workspace import workspace


class Proof:
    """The value lies from `lower` to `upper`, and `move`, once known, secures `lower`."""

    def __init__(self, root: Root) -> None:
        self.root = root
        self.lower, self.upper = -root.boxes, root.boxes
        self.move: int | None = None

    @property
    def is_complete(self) -> bool:
        return self.lower == self.upper

    def complete(self, clock: Clock, guess: int = 0) -> bool:
        while not self.is_complete:
            if self.reaches(min(max(guess, self.lower + 1), self.upper), clock) is None:
                return False
        return True

    def reaches(self, target: int, clock: Clock) -> bool | None:
        """Whether the value is at least `target`; None if the time ran out first."""
        space = workspace()
        space.graphs[0] = self.root.graph
        key = np.uint64(key_of(self.root.graph, space.palette)).astype(np.int64)
        target += (target + self.root.boxes) % 2
        while True:
            space.scratch["nodes_left"] = clock.nodes
            bound = search(space.graphs, space.table, space.scratch, space.palette, 0, key, target)
            if bound != OUT_OF_NODES:
                break
            if clock.expired:
                return None
        if bound < target:
            self.upper = min(self.upper, bound)
        elif bound >= self.lower:
            self.lower, self.move = bound, int(space.scratch["best_move"])
        return bound >= target
