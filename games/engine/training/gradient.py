"""Back-propagation through the network of `kernel.network`, one sample at a time.

`blame` mirrors the network's states, and `slopes` its weights. `mirrored` is the weights with
each matrix transposed.
"""

from typing import Any

import numpy as np
from numba import from_dtype, types

from games.engine.kernel import network as net
from games.engine.kernel.features import FACTS, link_at, move_ends
from games.engine.kernel.graph import FIRST_JOINT, GROUND, NODES, Graph
from games.engine.kernel.jit import compiled, inlined, lowest_bit, wide
from games.engine.kernel.vector import (
    WIDTH,
    Vector,
    get,
    put,
    relu,
    spread,
    transform,
    where_positive,
)
from games.engine.training.samples import Sample, sample_type

VALUE_WEIGHT = 0.15
HUBER_BOXES = 3.0

LEARNER = np.dtype(
    [
        ("mirrored", net.NETWORK["weights"]),
        ("slopes", net.NETWORK["weights"]),
        ("blame", net.NETWORK["states"]),
        ("network", net.NETWORK),
        ("policy_loss", np.float64),
        ("value_loss", np.float64),
        ("best_first", np.float64),
    ],
    align=True,
)
Learner = Any
learner_type = from_dtype(LEARNER)


@inlined
def _add(rows: np.ndarray, row: int, value: Vector) -> None:
    put(rows, row, get(rows, row) + value)


@compiled(types.void(learner_type, types.int64, types.int64, types.int64))
def _undo_transform(learner: Learner, source: int, matrix: int, target: int) -> None:
    """Pass the blame in row `target` back to the row and the matrix whose product it was."""
    blame, inputs = get(learner.blame, target), learner.network.states[np.uint64(source)]
    for lane in range(WIDTH):
        _add(learner.slopes, matrix + lane, spread(inputs[lane]) * blame)
    _add(learner.blame, source, transform(learner.blame, target, learner.mirrored, matrix))


@compiled(types.void(learner_type, types.int64, types.int64, types.int64, types.int64))
def _undo_joints(learner: Learner, joints: int, source: int, matrix: int, target: int) -> None:
    while joints:
        joint = lowest_bit(joints)
        joints &= joints - 1
        _undo_transform(learner, source + joint, matrix, target + joint)


@inlined
def _undo_whole(learner: Learner, matrix: int, blame: Vector, source: int) -> None:
    spare = net.SUMS
    put(learner.blame, spare, blame)
    _undo_transform(learner, source, matrix, spare)


@inlined
def _blame_scores(learner: Learner, sample: Sample) -> None:
    """Replace each score by the slope of the cross-entropy with respect to it."""
    scores, top, odds, shares = learner.network.scores, 0, 0.0, 0.0
    for index in range(sample.count):
        top = index if scores[index] > scores[top] else top
    learner.best_first += sample.merits[top] == 1
    highest = scores[top]
    for index in range(sample.count):
        odds += np.exp(scores[index] - highest)
        shares += sample.merits[index]
    for index in range(sample.count):
        wanted = sample.merits[index] / shares
        log_chance = scores[index] - highest - np.log(odds)
        if wanted:
            learner.policy_loss += wanted * (np.log(wanted) - log_chance)
        scores[index] = np.exp(log_chance) - wanted


@inlined
def _undo_policy(learner: Learner, sample: Sample) -> None:
    network, blame, slopes = learner.network, learner.blame, learner.slopes
    weights, states, whole = network.weights, network.states, net.LAST + net.WHOLE
    context = transform(states, whole, weights, net.CONTEXT)
    readout = transform(states, whole, weights, net.READOUT)
    context_blame = readout_blame = spread(0)
    for index in range(sample.count):
        one, other, kind = move_ends(sample.graph, wide(sample.moves[index]))
        hidden = net.move_hidden(network, context, one, other, kind)
        readout_blame += spread(network.scores[index]) * hidden
        share = where_positive(hidden, spread(network.scores[index]) * readout)
        context_blame += share
        ours, theirs = get(states, net.PRODUCTS + one), get(states, net.PRODUCTS + other)
        gated = share * get(weights, net.MOVE_GATES + kind)
        _add(slopes, net.MOVE_TABLE + kind, share)
        _add(slopes, net.MOVE_GATES + kind, share * ours * theirs)
        _add(blame, net.SUMS + one, share)
        _add(blame, net.SUMS + other, share)
        _add(blame, net.PRODUCTS + one, gated * theirs)
        _add(blame, net.PRODUCTS + other, gated * ours)
    _undo_whole(learner, net.CONTEXT, context_blame, whole)
    _undo_whole(learner, net.READOUT, readout_blame, whole)
    _undo_joints(learner, sample.graph.joints, net.LAST + net.STATE, net.END_SUM, net.SUMS)
    _undo_joints(learner, sample.graph.joints, net.LAST + net.STATE, net.END_PRODUCT, net.PRODUCTS)


@inlined
def _undo_value(learner: Learner, error: float) -> None:
    weights, whole = learner.network.weights, net.LAST + net.WHOLE
    clipped = min(max(error, -HUBER_BOXES), HUBER_BOXES)
    learner.value_loss += VALUE_WEIGHT * clipped * (error - clipped / 2)
    slope = spread(VALUE_WEIGHT * net.VALUE_SCALE * clipped)
    hidden = relu(transform(learner.network.states, whole, weights, net.VALUE))
    _add(learner.slopes, net.VALUE_OUT, slope * hidden)
    _undo_whole(
        learner, net.VALUE, where_positive(hidden, slope * get(weights, net.VALUE_OUT)), whole
    )


@inlined
def _undo_layer(learner: Learner, graph: Graph, layer: int) -> None:
    weights, states, blame = learner.network.weights, learner.network.states, learner.blame
    own, here = layer * net.LAYER_ROWS, layer * net.STAGE
    after, hidden = here + net.STAGE, here + net.WHOLE_HIDDEN
    put(blame, here + net.WHOLE, get(blame, after + net.WHOLE))
    _undo_transform(learner, hidden, own + net.SETTLE, after + net.WHOLE)
    put(blame, hidden, where_positive(get(states, hidden), get(blame, hidden)))
    _undo_transform(learner, here + net.WHOLE, own + net.PONDER, hidden)
    _undo_transform(learner, here + net.POOL, own + net.GATHER, hidden)
    _undo_joints(learner, graph.joints, here + net.HIDDEN, own + net.APPLY, after + net.STATE)
    pooled, news = get(blame, here + net.POOL) * spread(net.POOLING), spread(0)
    joints = graph.joints
    while joints:
        joint = lowest_bit(joints)
        joints &= joints - 1
        put(blame, here + net.STATE + joint, get(blame, after + net.STATE + joint))
        hidden = here + net.HIDDEN + joint
        heard = where_positive(get(states, hidden), get(blame, hidden) + pooled)
        put(blame, hidden, heard)
        news += heard
        for slot in range(4):
            far, kind = link_at(graph, joint, slot)
            gate, message = own + net.GATES + kind, here + net.MESSAGE + far
            _add(learner.slopes, gate, heard * get(states, message))
            _add(blame, message, heard * get(weights, gate))
    _undo_whole(learner, own + net.BROADCAST, news, here + net.WHOLE)
    _undo_joints(learner, graph.joints, here + net.STATE, own + net.KEEP, here + net.HIDDEN)
    _undo_joints(learner, graph.joints, here + net.STATE, own + net.SEND, here + net.MESSAGE)


@inlined
def _undo_embedding(learner: Learner, graph: Graph) -> None:
    network = learner.network
    for fact in range(FACTS):
        share = spread(network.fact_amounts[fact]) * get(learner.blame, net.WHOLE)
        _add(learner.slopes, net.FACT_TABLE + network.fact_rows[fact], share)
    for joint in range(FIRST_JOINT, NODES):
        if graph.joints >> joint & 1:
            for slot in range(4):
                row = net.LINK_TABLE + link_at(graph, joint, slot)[1]
                _add(learner.slopes, row, get(learner.blame, net.STATE + joint))


@inlined
def _clear_blame(learner: Learner, graph: Graph) -> None:
    nodes = graph.joints | 1 | 1 << GROUND
    while nodes:
        node = lowest_bit(nodes)
        nodes &= nodes - 1
        for block in range(0, net.LAST + net.STAGE, net.BLOCK):
            put(learner.blame, block + node, spread(0))


@compiled(types.void(learner_type, sample_type[::1]))
def add_slopes(learner: Learner, batch: np.ndarray) -> None:
    """Add the gradient of the batch's loss to `slopes`, and its losses to the running totals."""
    for index in range(len(batch)):
        sample = batch[index]
        value = net.judge(learner.network, sample.graph, sample.moves, sample.count)
        _clear_blame(learner, sample.graph)
        _blame_scores(learner, sample)
        _undo_policy(learner, sample)
        _undo_value(learner, value - sample.value)
        for layer in range(net.LAYERS - 1, -1, -1):
            _undo_layer(learner, sample.graph, layer)
        _undo_embedding(learner, sample.graph)
