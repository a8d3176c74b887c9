"""A small graph network: a guess at a position's value, and a score for each of its moves.

Each joint has a state, and so has the position as a whole. In every layer a joint hears from its
neighbours and from the whole, and the whole hears from every joint. The constants below name
rows of the weights, and rows of the states that a forward pass leaves behind.
"""

from itertools import accumulate
from typing import Any

import numpy as np
from numba import from_dtype, types

from games.engine.kernel.features import (
    FACT_ROWS,
    FACTS,
    LINK_KINDS,
    MOVE_KINDS,
    link_at,
    list_facts,
    move_ends,
)
from games.engine.kernel.graph import GROUND, MAX_MOVES, Graph, graph_type
from games.engine.kernel.jit import compiled, inlined, lowest_bit, wide
from games.engine.kernel.vector import WIDTH, Vector, get, put, relu, spread, total, transform

LAYERS = 5
POOLING = 0.25
VALUE_SCALE = 4

# The matrices and link gates of one layer.
SEND, KEEP, APPLY, BROADCAST, GATHER, PONDER, SETTLE, GATES = range(0, 8 * WIDTH, WIDTH)
LAYER_ROWS = GATES + LINK_KINDS
# After the layers come five more matrices, and then the tables.
END_SUM, END_PRODUCT, CONTEXT, READOUT, VALUE, VALUE_OUT = range(
    LAYERS * LAYER_ROWS, LAYERS * LAYER_ROWS + 6 * WIDTH, WIDTH
)
FACT_TABLE, LINK_TABLE, MOVE_TABLE, MOVE_GATES, WEIGHT_ROWS = accumulate(
    (VALUE_OUT + 1, FACT_ROWS, LINK_KINDS, MOVE_KINDS, MOVE_KINDS)
)

# Each block of states has a row for every node; the rows below the first joint are spare.
BLOCK = 65
STATE, MESSAGE, HIDDEN = 0, BLOCK, 2 * BLOCK
WHOLE, POOL, WHOLE_HIDDEN = STATE, STATE + 1, HIDDEN
STAGE = 3 * BLOCK
LAST = LAYERS * STAGE
PRODUCTS, SUMS = LAST + MESSAGE, LAST + HIDDEN

NETWORK = np.dtype(
    [
        ("weights", np.float32, (WEIGHT_ROWS, WIDTH)),
        ("states", np.float32, (LAST + STAGE, WIDTH)),
        ("scores", np.float32, MAX_MOVES),
        ("fact_rows", np.int32, 16),
        ("fact_amounts", np.float32, 16),
    ],
    align=True,
)
Network = Any
network_type = from_dtype(NETWORK)


@inlined
def _embed(network: Network, graph: Graph) -> None:
    weights, states = network.weights, network.states
    list_facts(graph, network.fact_rows, network.fact_amounts)
    whole = spread(0)
    for fact in range(FACTS):
        row = get(weights, FACT_TABLE + network.fact_rows[fact])
        whole += spread(network.fact_amounts[fact]) * row
    put(states, WHOLE, whole)
    joints = graph.joints
    while joints:
        joint = lowest_bit(joints)
        joints &= joints - 1
        state = spread(0)
        for slot in range(4):
            state += get(weights, LINK_TABLE + link_at(graph, joint, slot)[1])
        put(states, STATE + joint, state)


@inlined
def _transform_joints(network: Network, joints: int, source: int, matrix: int, target: int) -> None:
    """Three joints at a time, which share each load of the weights. The last may be done twice."""
    states, weights = network.states, network.weights
    while joints:
        one = lowest_bit(joints)
        joints &= joints - 1
        two = lowest_bit(joints) if joints else one
        joints &= joints - 1
        three = lowest_bit(joints) if joints else one
        joints &= joints - 1
        first = second = third = spread(0)
        for lane in range(WIDTH):
            row = get(weights, matrix + lane)
            first += spread(states[np.uint64(source + one), lane]) * row
            second += spread(states[np.uint64(source + two), lane]) * row
            third += spread(states[np.uint64(source + three), lane]) * row
        put(states, target + one, first)
        put(states, target + two, second)
        put(states, target + three, third)


@inlined
def _run_layer(network: Network, graph: Graph, layer: int) -> None:
    weights, states = network.weights, network.states
    own, here = layer * LAYER_ROWS, layer * STAGE
    put(states, here + MESSAGE, spread(1))
    put(states, here + MESSAGE + GROUND, spread(1))
    _transform_joints(network, graph.joints, here + STATE, own + SEND, here + MESSAGE)
    _transform_joints(network, graph.joints, here + STATE, own + KEEP, here + HIDDEN)
    news = transform(states, here + WHOLE, weights, own + BROADCAST)
    pool = spread(0)
    joints = graph.joints
    while joints:
        joint = lowest_bit(joints)
        joints &= joints - 1
        heard = news + get(states, here + HIDDEN + joint)
        for slot in range(4):
            far, kind = link_at(graph, joint, slot)
            heard += get(weights, own + GATES + kind) * get(states, here + MESSAGE + far)
        put(states, here + HIDDEN + joint, relu(heard))
        pool += relu(heard)
    put(states, here + POOL, pool * spread(POOLING))
    _transform_joints(network, graph.joints, here + HIDDEN, own + APPLY, here + STAGE + STATE)
    joints = graph.joints
    while joints:
        joint = lowest_bit(joints)
        joints &= joints - 1
        change = get(states, here + STAGE + STATE + joint)
        put(states, here + STAGE + STATE + joint, get(states, here + STATE + joint) + change)
    heard = transform(states, here + POOL, weights, own + GATHER)
    heard += transform(states, here + WHOLE, weights, own + PONDER)
    put(states, here + WHOLE_HIDDEN, relu(heard))
    change = transform(states, here + WHOLE_HIDDEN, weights, own + SETTLE)
    put(states, here + STAGE + WHOLE, get(states, here + WHOLE) + change)


@inlined
def move_hidden(network: Network, context: Vector, one: int, other: int, kind: int) -> Vector:
    weights, states = network.weights, network.states
    sums = get(states, SUMS + one) + get(states, SUMS + other) + get(weights, MOVE_TABLE + kind)
    product = get(states, PRODUCTS + one) * get(states, PRODUCTS + other)
    return relu(context + sums + product * get(weights, MOVE_GATES + kind))


@compiled(types.float32(network_type, graph_type, types.int16[:], types.int64))
def judge(network: Network, graph: Graph, moves: np.ndarray, count: int) -> float:
    """The guessed value. Leaves each move's log-odds of being best in `network.scores`."""
    weights, states = network.weights, network.states
    _embed(network, graph)
    for layer in range(LAYERS):
        _run_layer(network, graph, layer)
    put(states, SUMS + GROUND, spread(0))
    put(states, PRODUCTS + GROUND, spread(1))
    _transform_joints(network, graph.joints, LAST + STATE, END_SUM, SUMS)
    _transform_joints(network, graph.joints, LAST + STATE, END_PRODUCT, PRODUCTS)
    context = transform(states, LAST + WHOLE, weights, CONTEXT)
    readout = transform(states, LAST + WHOLE, weights, READOUT)
    for index in range(count):
        one, other, kind = move_ends(graph, wide(moves[index]))
        network.scores[index] = total(move_hidden(network, context, one, other, kind) * readout)
    hidden = relu(transform(states, LAST + WHOLE, weights, VALUE))
    return VALUE_SCALE * total(hidden * get(weights, VALUE_OUT))
