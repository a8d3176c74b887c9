"""Proved bounds on the values of positions.

An entry is one word: 43 bits of the key, 5 for the work behind it, and 8 for each bound, kept
as the boxes that the mover gets. The key's low bits choose a bucket of four entries.
"""

import numpy as np

from games.engine.kernel.jit import inlined, prefetch

ENTRIES = 1 << 23
BUCKET = 4
KEY_SHIFT, WORK_SHIFT, UPPER_SHIFT = 21, 16, 8


@inlined
def _bucket(key: int) -> int:
    return (key & ENTRIES // BUCKET - 1) * BUCKET


@inlined
def expect(table: np.ndarray, key: int) -> None:
    prefetch(table, _bucket(key))


@inlined
def look_up(table: np.ndarray, key: int, boxes: int) -> tuple[int, int]:
    """The least and the most that the position can be worth."""
    bucket = _bucket(key)
    found = boxes << UPPER_SHIFT
    for slot in range(BUCKET):
        entry = table[bucket + slot]
        found = entry if (entry ^ key) >> KEY_SHIFT == 0 else found
    return 2 * (found & 255) - boxes, 2 * (found >> UPPER_SHIFT & 255) - boxes


@inlined
def store(table: np.ndarray, key: int, boxes: int, lower: int, upper: int, nodes: int) -> None:
    """Replace the position's own entry, or else the one that was cheapest to prove."""
    work = 1
    while nodes >> work and work < 31:
        work += 1
    bucket = _bucket(key)
    chosen, least = 0, 32
    for slot in range(BUCKET):
        entry = table[bucket + slot]
        its_work = entry >> WORK_SHIFT & 31
        if (entry ^ key) >> KEY_SHIFT == 0:
            chosen, least, work = slot, 0, max(work, its_work)
            break
        if its_work < least:
            chosen, least = slot, its_work
    # Each eviction ages a neighbour, so that finished rounds do not hold the table for ever.
    neighbour = bucket + (key >> KEY_SHIFT & BUCKET - 1)
    if least and table[neighbour] >> WORK_SHIFT & 31 > 1:
        table[neighbour] -= 1 << WORK_SHIFT
    bounds = (upper + boxes) >> 1 << UPPER_SHIFT | (lower + boxes) >> 1
    table[bucket + chosen] = key >> KEY_SHIFT << KEY_SHIFT | work << WORK_SHIFT | bounds
