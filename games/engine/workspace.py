"""The memory that the kernel works in: one for the process, kept between calls."""

from functools import cache
from pathlib import Path
from threading import RLock

import numpy as np

from games.engine.kernel.key import prime_palette
from games.engine.kernel.space import SPACE, Space
from games.engine.kernel.tree import TREE, Tree

WEIGHTS = Path(__file__).with_name("weights.npy")
CACHE_LINE = 64

# Held by every entry point, since two searches cannot share a stack.
lock = RLock()


def aligned_record(dtype: np.dtype, filled: bool = True) -> np.void:
    """Unless it is `filled` now, each page takes up memory, and a little time, when first used."""
    memory = np.zeros(dtype.itemsize + CACHE_LINE, np.uint8)
    if filled:
        memory.fill(0)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + dtype.itemsize].view(dtype)[0]


def new_space(weights: np.ndarray) -> Space:
    space = aligned_record(SPACE)
    prime_palette(space["palette"])
    space["network"]["weights"] = weights
    return space


@cache
def worktree() -> Tree:
    return aligned_record(TREE, filled=False)  # Only a long think reaches its end.


@cache
def workspace() -> Space:
    return new_space(np.load(WEIGHTS))
