"""The memory that the kernel works in: one for the process, kept between calls."""

from functools import cache
from threading import RLock

import numpy as np

from games.engine.kernel.graph import GRAPH
from games.engine.kernel.key import new_palette
from games.engine.kernel.search import MAX_PLIES, SCRATCH
from games.engine.kernel.table import new_table

# Held by every entry point, since two searches cannot share a stack.
lock = RLock()


class Workspace:
    def __init__(self) -> None:
        self.graphs = np.zeros(MAX_PLIES, GRAPH)
        self.table = new_table()
        self.scratch = np.zeros(1, SCRATCH)[0]
        self.palette = new_palette()


@cache
def workspace() -> Workspace:
    return Workspace()
