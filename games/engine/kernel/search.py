"""The exact search: null-window alpha-beta, in which one move opens a whole chain."""

from typing import Any

import numpy as np
from numba import from_dtype, types

from games.engine.kernel.graph import (
    MAX_MOVES,
    graphs_type,
    handout_of,
    length_of,
    list_moves,
    play,
)
from games.engine.kernel.jit import bit_count, compiled, inlined
from games.engine.kernel.key import Palette, key_of, palette_type
from games.engine.kernel.table import expect, look_up, store, table_type

MAX_PLIES = 224
OUT_OF_NODES = 1000

SCRATCH = np.dtype(
    [
        ("nodes_left", np.int64),
        ("best_move", np.int64),
        ("keys", np.int64, (MAX_PLIES, MAX_MOVES)),
        ("ranks", np.int64, (MAX_PLIES, MAX_MOVES)),
        ("moves", np.int16, (MAX_PLIES, MAX_MOVES)),
        ("given", np.int16, (MAX_PLIES, MAX_MOVES)),
        ("left", np.int16, (MAX_PLIES, MAX_MOVES)),
    ],
    align=True,
)
Scratch = Any
scratch_type = from_dtype(SCRATCH)


@inlined
def move_bounds(given: int, handout: int, lower: int, upper: int) -> tuple[int, int]:
    """Bounds on a move's value, from bounds on the position that it leaves."""
    least, most = -given - upper, -given - lower
    if handout:
        declined = 2 * handout - given
        return min(least, declined + lower), min(most, declined + upper, handout - given)
    return least, most


@compiled(
    types.int64(
        graphs_type, table_type, scratch_type, palette_type, types.int64, types.int64, types.int64
    )
)
def search(
    graphs: np.ndarray,
    table: np.ndarray,
    scratch: Scratch,
    palette: Palette,
    ply: int,
    key: int,
    target: int,
) -> int:
    """A lower bound on `graphs[ply]` that reaches `target`, or an upper bound below it."""
    graph = graphs[ply]
    boxes = np.int64(graph.boxes)
    lower, upper = look_up(table, key, boxes)
    if lower >= target and ply:  # The root goes on, to name its move.
        return lower
    if upper < target:
        return upper
    if scratch.nodes_left <= 0:
        return OUT_OF_NODES
    nodes_before = scratch.nodes_left
    scratch.nodes_left -= 1

    moves, keys, ranks = scratch.moves[ply], scratch.keys[ply], scratch.ranks[ply]
    given, left = scratch.given[ply], scratch.left[ply]
    best, best_move, count = -boxes, 0, 0
    for index in range(list_moves(graph, moves)):
        move = np.int64(moves[index])
        length = length_of(graph, move)
        most = handout_of(move, length) - length
        if length > 2 and most < target:
            best = max(best, most - (most + boxes & 1))
        else:
            moves[count] = move
            count += 1

    child = graphs[ply + 1]
    for index in range(count):
        graphs[ply + 1] = graph
        given[index] = play(child, moves[index])
        keys[index] = key_of(child, palette)
        expect(table, keys[index])
        left[index] = child.boxes
        ranks[index] = (given[index] * 4 + bit_count(child.joints)) << 8 | index

    pending = 0
    for index in range(count):
        low, high = look_up(table, keys[index], np.int64(left[index]))
        cost = np.int64(given[index])
        least, most = move_bounds(cost, handout_of(np.int64(moves[index]), cost), low, high)
        if least >= target:
            best, best_move, pending = least, moves[index], 0
            break
        if most < target:
            best = max(best, most)
            continue
        rank, place = ranks[index], pending
        while place > 0 and ranks[place - 1] > rank:
            ranks[place] = ranks[place - 1]
            place -= 1
        ranks[place] = rank
        pending += 1

    for place in range(pending):
        index = ranks[place] & 255
        move = np.int64(moves[index])
        graphs[ply + 1] = graph
        cost = play(child, move)
        handout = handout_of(move, cost)
        value = boxes
        if handout:
            declined = 2 * handout - cost
            rest = search(graphs, table, scratch, palette, ply + 1, keys[index], target - declined)
            if rest == OUT_OF_NODES:
                return OUT_OF_NODES
            value = declined + rest
        if value >= target:
            rest = search(graphs, table, scratch, palette, ply + 1, keys[index], 1 - target - cost)
            if rest == OUT_OF_NODES:
                return OUT_OF_NODES
            value = min(value, -cost - rest)
        best = max(best, value)
        if best >= target:
            best_move = move
            break

    if best >= target:
        lower = max(lower, best)
        scratch.best_move = best_move
    else:
        upper = best
    store(table, key, boxes, lower, upper, nodes_before - scratch.nodes_left)
    return best
