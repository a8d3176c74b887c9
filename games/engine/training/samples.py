"""A position with its labels: a value, and for each move a merit that is 1 for the best."""

from typing import Any

import numpy as np
from numba import from_dtype, types

from games.engine.kernel.graph import GRAPH, list_moves
from games.engine.kernel.jit import compiled
from games.engine.kernel.key import key_of
from games.engine.kernel.search import exact_value, search
from games.engine.kernel.space import Space, space_type
from games.engine.kernel.tree import ROOT, Tree, grow, plant, tree_type

MOST_MOVES = 84
SECOND_BEST_MERIT = 0.15

SAMPLE = np.dtype(
    [
        ("graph", GRAPH),
        ("value", np.float32),
        ("count", np.int32),
        ("moves", np.int16, MOST_MOVES),
        ("merits", np.float32, MOST_MOVES),
    ],
    align=True,
)
Sample = Any
sample_type = from_dtype(SAMPLE)


@compiled(types.void(space_type, sample_type))
def label_by_proof(space: Space, sample: Sample) -> None:
    space.graphs[0] = sample.graph
    sample.value = value = exact_value(space, 0)
    key = key_of(sample.graph, space.palette)
    sample.count = list_moves(sample.graph, sample.moves)
    for index in range(sample.count):
        space.root_move = sample.moves[index]
        sample.merits[index] = 0
        if search(space, 0, key, value - 2) >= value - 2:
            is_best = search(space, 0, key, value) >= value
            sample.merits[index] = 1 if is_best else SECOND_BEST_MERIT


@compiled(types.void(space_type, tree_type, sample_type, types.int64))
def label_by_tree(space: Space, tree: Tree, sample: Sample, visits: int) -> None:
    tree.root = sample.graph
    plant(space, tree)
    grow(space, tree, visits)
    sample.value, sample.count = tree.nodes[ROOT].value, tree.nodes[ROOT].branches
    most = 0
    for index in range(sample.count):
        most = max(most, tree.branches[index].visits)
    for index in range(sample.count):
        sample.moves[index] = tree.branches[index].move
        sample.merits[index] = tree.branches[index].visits / most
