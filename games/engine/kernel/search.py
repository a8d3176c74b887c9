"""The exact search: null-window alpha-beta, in which one move opens a whole chain."""

from numba import types

from games.engine.kernel.graph import count_links, handout_of, length_of, list_moves, play
from games.engine.kernel.jit import bit_count, compiled, inlined, pasted, wide
from games.engine.kernel.key import key_of
from games.engine.kernel.network import judge
from games.engine.kernel.space import ANY_MOVE, Space, space_type
from games.engine.kernel.table import expect, look_up, store

OUT_OF_NODES = 1000
# In smaller positions the network costs more time than its ordering saves.
LINKS_WORTH_JUDGING = 14
NODES_PER_JUDGEMENT = 4


@inlined
def move_bounds(given: int, handout: int, lower: int, upper: int) -> tuple[int, int]:
    """Bounds on a move's value, from bounds on the position that it leaves."""
    least, most = -given - upper, -given - lower
    if handout:
        declined = 2 * handout - given
        return min(least, declined + lower), min(most, declined + upper, handout - given)
    return least, most


@inlined
def _list_hopeful(space: Space, ply: int, target: int) -> tuple[int, int]:
    """List the moves, less long chains that cost too much. Also returns the most those get."""
    graph, moves = space.graphs[ply], space.moves[ply]
    listed = list_moves(graph, moves)
    if ply == 0 and space.root_move != ANY_MOVE:
        listed, moves[0] = 1, space.root_move
    count, best = 0, -wide(graph.boxes)
    for index in range(listed):
        move = wide(moves[index])
        length = length_of(graph, move)
        most = handout_of(move, length) - length
        if length > 2 and most < target:
            best = max(best, most - (most + graph.boxes & 1))
        else:
            moves[count] = move
            count += 1
    return count, best


@inlined
def _consult_table(space: Space, ply: int, count: int, target: int) -> tuple[int, int]:
    """Drop the moves that the table refutes. Returns how many are left, and the best bound.

    If the table proves a move good enough, none is left and `best_move` names it.
    """
    moves, keys, ranks = space.moves[ply], space.keys[ply], space.ranks[ply]
    given, left, child = space.given[ply], space.left[ply], space.graphs[ply + 1]
    for index in range(count):
        space.graphs[ply + 1] = space.graphs[ply]
        given[index] = play(child, moves[index])
        keys[index] = key_of(child, space.palette)
        expect(space.table, keys[index])
        left[index] = child.boxes
        ranks[index] = bit_count(child.joints)
    pending, best = 0, -OUT_OF_NODES
    for index in range(count):
        move, cost = wide(moves[index]), wide(given[index])
        lower, upper = look_up(space.table, keys[index], wide(left[index]))
        least, most = move_bounds(cost, handout_of(move, cost), lower, upper)
        if least >= target:
            space.best_move = move
            return 0, least
        if most < target:
            best = max(best, most)
        else:
            moves[pending], keys[pending], given[pending] = move, keys[index], cost
            ranks[pending] = ranks[index]
            pending += 1
    return pending, best


@pasted
def _order(space: Space, ply: int, count: int) -> None:
    """Turn `ranks`, the joints that each move leaves, into the moves' indices, best first."""
    graph, ranks, given = space.graphs[ply], space.ranks[ply], space.given[ply]
    judged = count > 1 and count_links(graph) >= LINKS_WORTH_JUDGING
    if judged:
        judge(space.network, graph, space.moves[ply], count)
        space.nodes_left -= NODES_PER_JUDGEMENT
    for index in range(count):
        rank = 4 * given[index] + ranks[index]
        if judged:
            rank = wide(64 * (ranks[index] - space.network.scores[index]))
        rank, place = rank << 8 | index, index
        while place > 0 and ranks[place - 1] > rank:
            ranks[place] = ranks[place - 1]
            place -= 1
        ranks[place] = rank


@compiled(types.int64(space_type, types.int64, types.int64, types.int64))
def search(space: Space, ply: int, key: int, target: int) -> int:
    """A lower bound on `graphs[ply]` that reaches `target`, or an upper bound below it."""
    boxes = wide(space.graphs[ply].boxes)
    lower, upper = look_up(space.table, key, boxes)
    if lower >= target and ply:  # The root goes on, to name its move.
        return lower
    if upper < target:
        return upper
    if space.nodes_left <= 0:
        return OUT_OF_NODES
    nodes_before = space.nodes_left
    space.nodes_left -= 1

    count, best = _list_hopeful(space, ply, target)
    count, known = _consult_table(space, ply, count, target)
    best = max(best, known)
    _order(space, ply, count)
    for place in range(count):
        index = space.ranks[ply, place] & 255
        move, child_key = wide(space.moves[ply, index]), space.keys[ply, index]
        space.graphs[ply + 1] = space.graphs[ply]
        given = play(space.graphs[ply + 1], move)
        handout = handout_of(move, given)
        value = boxes
        if handout:
            declined = 2 * handout - given
            rest = search(space, ply + 1, child_key, target - declined)
            if rest == OUT_OF_NODES:
                return OUT_OF_NODES
            value = declined + rest
        if value >= target:
            rest = search(space, ply + 1, child_key, 1 - target - given)
            if rest == OUT_OF_NODES:
                return OUT_OF_NODES
            value = min(value, -given - rest)
        best = max(best, value)
        if best >= target:
            space.best_move = move
            break

    if best >= target:
        lower = max(lower, best)
    elif ply or space.root_move == ANY_MOVE:
        upper = best
    store(space.table, key, boxes, lower, upper, nodes_before - space.nodes_left)
    return best


@pasted
def exact_value(space: Space, guess: int) -> int:
    """The value of `graphs[0]`, however long that takes."""
    space.nodes_left, space.root_move = 1 << 60, ANY_MOVE
    key = key_of(space.graphs[0], space.palette)
    boxes = wide(space.graphs[0].boxes)
    lower, upper = look_up(space.table, key, boxes)
    while lower < upper:
        target = min(max(guess + (guess + boxes & 1), lower + 2), upper)
        bound = search(space, 0, key, target)
        if bound >= target:
            lower = bound
        else:
            upper = bound
    return lower
