"""The exact value of a position with no box on offer, closed in on from both sides."""

from games.engine.clock import Clock
from games.engine.kernel.key import key_of
from games.engine.kernel.search import OUT_OF_NODES, search
from games.engine.kernel.space import ANY_MOVE
from games.engine.root import Root
from games.engine.workspace import workspace

# A typical proof takes this long with so many links, and grows by this factor with each more.
TYPICAL_MILLISECONDS, TYPICAL_LINKS, GROWTH = 30, 27, 1.8


class OutOfTime(Exception):
    pass


def expected_milliseconds(links: int) -> float:
    return TYPICAL_MILLISECONDS * GROWTH ** (links - TYPICAL_LINKS)


class Proof:
    """The value lies from `lower` to `upper`, and `move`, once known, secures `lower`."""

    def __init__(self, root: Root) -> None:
        self.root = root
        self.lower, self.upper = -root.boxes, root.boxes
        self.move: int | None = None
        self._key = key_of(root.graph, workspace()["palette"])

    def complete(self, clock: Clock, guess: float = 0, favourite: int | None = None) -> bool:
        """Returns whether the value was proved in time. `favourite` is a move to try first."""
        target = 2 * round((guess + self.root.boxes) / 2) - self.root.boxes
        try:
            while self.lower < self.upper:
                target = min(max(target, self.lower + 2), self.upper)
                if favourite is None or not self.reaches(target, clock, favourite):
                    self.reaches(target, clock)
        except OutOfTime:
            return False
        return True

    def reaches(self, target: int, clock: Clock, move: int = ANY_MOVE) -> bool:
        """Whether this move, or any, is worth at least `target`. Raises `OutOfTime`."""
        space = workspace()
        space["graphs"][0], space["root_move"] = self.root.graph, move
        bound = OUT_OF_NODES
        while bound == OUT_OF_NODES:
            if clock.expired:
                raise OutOfTime
            space["nodes_left"] = clock.nodes
            bound = search(space, 0, self._key, target)
        if bound >= max(target, self.lower):
            self.lower, self.move = bound, int(space["best_move"])
        elif bound < target and move == ANY_MOVE:
            self.upper = min(self.upper, bound)
        return bound >= target
