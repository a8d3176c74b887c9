"""Judgement beyond the solver's reach: a best-first search, steered by the network.

Each visit walks down to a move not tried before. The position that it leaves is valued by the
solver if it is small and by the network if not, and the value is carried back up. Positions of
one shape share a node, however they were reached.
"""

from typing import Any

import numpy as np
from numba import from_dtype, types

from games.engine.kernel.graph import GRAPH, MAX_MOVES, count_links, handout_of, list_moves, play
from games.engine.kernel.jit import compiled, inlined, pasted, wide
from games.engine.kernel.key import key_of
from games.engine.kernel.network import judge
from games.engine.kernel.search import exact_value
from games.engine.kernel.space import MAX_PLIES, Space, space_type
from games.engine.kernel.table import look_up

MOST_NODES = 1 << 18
MOST_BRANCHES = 1 << 22
INDEX_SLOTS = 1 << 19
ROOT = 0

LINKS_SOLVED = 6  # Up to here a proof is about as quick as a guess.
LEAST_ODDS = 0.02  # A move this much less likely than the favourite gets no branch.
CURIOSITY = 16.0  # In boxes: how far a likely but little-tried move is given the benefit of doubt.
INERTIA = 4  # How many visits a node's earlier value is worth.

# `value` is for the node's mover. `parent` and `move` are the way by which it was first reached.
NODE = np.dtype(
    [
        ("key", np.int64),
        ("value", np.float32),
        ("visits", np.int32),
        ("first", np.uint32),
        ("parent", np.uint32),
        ("move", np.uint8),
        ("branches", np.uint8),
    ],
    align=True,
)
BRANCH = np.dtype(
    [
        ("prior", np.float32),
        ("visits", np.int32),
        ("child", np.uint32),
        ("move", np.uint8),
        ("given", np.uint8),
    ],
    align=True,
)
TREE = np.dtype(
    [
        ("root", GRAPH),
        ("node_count", np.int64),
        ("branch_count", np.int64),
        ("path", np.uint32, MAX_PLIES),
        ("way", np.uint8, MAX_PLIES),
        ("index", np.uint32, INDEX_SLOTS),
        ("nodes", NODE, MOST_NODES),
        ("branches", BRANCH, MOST_BRANCHES),
    ],
    align=True,
)
Tree = Any
Branch = Any
tree_type = from_dtype(TREE)


@inlined
def _branch_value(tree: Tree, branch: Branch) -> float:
    given, rest = wide(branch.given), tree.nodes[branch.child].value
    handout = handout_of(wide(branch.move), given)
    return min(-given - rest, 2 * handout - given + rest) if handout else -given - rest


@pasted
def _add_branches(space: Space, tree: Tree, at: int) -> float:
    """Branch `graphs[0]` by its likely moves, and return the network's value."""
    moves, scores, node = space.moves[0], space.network.scores, tree.nodes[at]
    count = list_moves(space.graphs[0], moves)
    value = judge(space.network, space.graphs[0], moves, count)
    highest, odds = scores[0], 0.0
    for index in range(count):
        highest = max(highest, scores[index])
    for index in range(count):
        scores[index] = np.exp(scores[index] - highest)
        odds += scores[index]
    for index in range(count):
        if at == ROOT or scores[index] >= LEAST_ODDS:
            branch = tree.branches[tree.branch_count]
            branch.prior, branch.move, branch.visits = scores[index] / odds, moves[index], 0
            tree.branch_count += 1
            node.branches += 1
    return value


@pasted
def _node_for(space: Space, tree: Tree, parent: int, move: int) -> int:
    """The node of `graphs[0]`, made and valued if it is new."""
    graph = space.graphs[0]
    key = key_of(graph, space.palette)
    slot = key & INDEX_SLOTS - 1
    at = wide(tree.index[slot])
    if at < tree.node_count and tree.nodes[at].key == key:
        return at
    at = tree.index[slot] = tree.node_count
    tree.node_count += 1
    node = tree.nodes[at]
    node.key, node.parent, node.move = key, parent, move
    node.visits, node.first, node.branches = 1, tree.branch_count, 0
    lower, upper = look_up(space.table, key, wide(graph.boxes))
    if at != ROOT and (lower == upper or count_links(graph) <= LINKS_SOLVED):
        node.value = exact_value(space, 0)
    else:
        node.value = min(max(_add_branches(space, tree, at), lower), upper)
    return at


@inlined
def _rebuild(space: Space, tree: Tree, at: int) -> None:
    """Put a node in `graphs[0]`, by the way it was first reached: its moves name those joints."""
    depth, step = 0, at
    while step != ROOT:
        tree.way[depth] = tree.nodes[step].move
        step = wide(tree.nodes[step].parent)
        depth += 1
    space.graphs[0] = tree.root
    for back in range(depth):
        play(space.graphs[0], tree.way[depth - 1 - back])


@inlined
def _most_appealing(tree: Tree, at: int) -> Branch:
    node = tree.nodes[at]
    curiosity = CURIOSITY * np.sqrt(node.visits)
    chosen, most = 0, -np.inf
    for index in range(wide(node.first), wide(node.first) + node.branches):
        branch = tree.branches[index]
        appeal = _branch_value(tree, branch) if branch.visits else node.value
        appeal += curiosity * branch.prior / (1 + branch.visits)
        if appeal > most:
            chosen, most = index, appeal
    return tree.branches[chosen]


@inlined
def _reassess(tree: Tree, at: int) -> None:
    """Weighting by squared visits leans to the best move without trusting one lucky guess."""
    node = tree.nodes[at]
    total = weights = 0.0
    for index in range(wide(node.first), wide(node.first) + node.branches):
        branch = tree.branches[index]
        if branch.visits:
            weight = float(branch.visits) * branch.visits
            total += weight * _branch_value(tree, branch)
            weights += weight
    node.visits += 1
    node.value += (total / weights - node.value) * node.visits / (node.visits + INERTIA)


@compiled(types.void(space_type, tree_type))
def plant(space: Space, tree: Tree) -> None:
    """Start afresh from `tree.root`, which must have a move."""
    tree.node_count = tree.branch_count = 0
    space.graphs[0] = tree.root
    _node_for(space, tree, ROOT, 0)


@compiled(types.boolean(space_type, tree_type, types.int64))
def grow(space: Space, tree: Tree, visits: int) -> bool:
    """Returns whether there is room to grow further."""
    for _ in range(visits):
        if tree.node_count == MOST_NODES or tree.branch_count + MAX_MOVES > MOST_BRANCHES:
            return False
        at = depth = 0
        nodes_before = tree.node_count
        while tree.nodes[at].branches and tree.node_count == nodes_before:
            tree.path[depth] = at
            depth += 1
            branch = _most_appealing(tree, at)
            if not branch.visits:
                _rebuild(space, tree, at)
                branch.given = play(space.graphs[0], branch.move)
                branch.child = _node_for(space, tree, at, branch.move)
            branch.visits += 1
            at = wide(branch.child)
        for step in range(depth - 1, -1, -1):
            _reassess(tree, wide(tree.path[step]))
    return True
