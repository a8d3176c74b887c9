"""The position that the search works on, and how a move changes it.

Each joint has up to four links, packed to the front. A link is `far end << 8 | boxes on the
way`, and is stored at both of its ends. Chains and loops that touch no joint are only lengths.
A move is `joint << 2 | slot`, or one of the four `OPEN_` moves.
"""

from typing import Any

import numpy as np
from numba import from_dtype, types

from games.engine.kernel.jit import compiled, inlined, lowest_bit, wide

GROUND = 1
FIRST_JOINT = 2
NODES = 63
MAX_JOINTS = NODES - FIRST_JOINT
MAX_MOVES = 160
OPEN_ONE, OPEN_TWO, OPEN_CHAIN, OPEN_LOOP = range(4)
FIRST_LINK_MOVE = FIRST_JOINT << 2

GRAPH = np.dtype(
    [
        ("joints", np.int64),  # One bit for each.
        ("loose_key", np.uint64),  # Hash of the long chains and loops.
        ("boxes", np.int16),
        ("shorts", np.int16),  # Bit n: a loose chain of n boxes, for n of 1 and 2.
        ("chain_count", np.uint16),
        ("loop_count", np.uint16),
        ("chains", np.uint8, 48),  # Longest first.
        ("loops", np.uint8, 40),
        ("links", np.uint16, (NODES + 1, 4)),
    ],
    align=True,
)
Graph = Any
graph_type = from_dtype(GRAPH)

CHAIN_KEYS, LOOP_KEYS = np.random.RandomState(1).randint(2**64, size=(2, 256), dtype=np.uint64)


@inlined
def _insert(lengths: np.ndarray, count: int, length: int) -> None:
    while count > 0 and lengths[count - 1] < length:
        lengths[count] = lengths[count - 1]
        count -= 1
    lengths[count] = length


@inlined
def _add_chain(graph: Graph, boxes: int) -> None:
    if boxes <= 2:
        # Two equal short chains cancel: whoever is given one gives the other back.
        graph.boxes -= 2 * boxes * (graph.shorts >> boxes & 1)
        graph.shorts ^= 1 << boxes
    elif boxes >= 4 and graph.chain_count and graph.chains[0] >= 4:
        # Declining a chain nets its length less four, so two such chains are worth one.
        graph.loose_key += CHAIN_KEYS[graph.chains[0] + boxes - 4] - CHAIN_KEYS[graph.chains[0]]
        graph.chains[0] += boxes - 4
        graph.boxes -= 4
    else:
        _insert(graph.chains, wide(graph.chain_count), boxes)
        graph.chain_count += 1
        graph.loose_key += CHAIN_KEYS[boxes]


@inlined
def _add_loop(graph: Graph, boxes: int) -> None:
    _insert(graph.loops, wide(graph.loop_count), boxes)
    graph.loop_count += 1
    graph.loose_key += LOOP_KEYS[boxes]


@compiled(types.void(graph_type, types.int64, types.boolean))
def add_loose(graph: Graph, boxes: int, is_loop: bool) -> None:
    graph.boxes += boxes
    if is_loop:
        _add_loop(graph, boxes)
    else:
        _add_chain(graph, boxes)


@inlined
def _slot_of(graph: Graph, node: int, link: int) -> int:
    links = graph.links
    slot = 2 if links[node, 2] == link else 3
    slot = 1 if links[node, 1] == link else slot
    return 0 if links[node, 0] == link else slot


@inlined
def _detach(graph: Graph, node: int, link: int) -> None:
    """The ground's row is scratch space, which spares every caller a branch."""
    links = graph.links
    last = 3 if links[node, 3] else 2
    links[node, _slot_of(graph, node, link)] = links[node, last]
    links[node, last] = 0


@inlined
def _dissolve_if_spent(graph: Graph, joint: int) -> None:
    """A joint left with two links becomes one more box of the chain through it."""
    links = graph.links
    if joint == GROUND or links[joint, 2]:
        return
    graph.joints &= ~(1 << joint)
    one, one_boxes = links[joint, 0] >> 8, links[joint, 0] & 255
    other, other_boxes = links[joint, 1] >> 8, links[joint, 1] & 255
    boxes = wide(one_boxes + other_boxes + 1)
    if one == joint:
        _add_loop(graph, wide(one_boxes + 1))
    elif one == GROUND and other == GROUND:
        _add_chain(graph, boxes)
    else:
        links[one, _slot_of(graph, one, joint << 8 | one_boxes)] = other << 8 | boxes
        links[other, _slot_of(graph, other, joint << 8 | other_boxes)] = one << 8 | boxes


@inlined
def _open_loose(graph: Graph, move: int) -> int:
    if move == OPEN_CHAIN:
        graph.chain_count -= 1
        boxes = wide(graph.chains[graph.chain_count])
        graph.loose_key -= CHAIN_KEYS[boxes]
    elif move == OPEN_LOOP:
        graph.loop_count -= 1
        boxes = wide(graph.loops[graph.loop_count])
        graph.loose_key -= LOOP_KEYS[boxes]
    else:
        boxes = wide(move - OPEN_ONE + 1)
        graph.shorts ^= 1 << boxes
    return boxes


@inlined
def _open_link(graph: Graph, move: int) -> int:
    joint = move >> 2 & 63
    link = wide(graph.links[joint, move & 3])
    far, boxes = link >> 8, link & 255
    _detach(graph, joint, link)
    if far == joint and not graph.links[joint, 2]:
        # A loop on a stem: the joint and the stem fall with it.
        stem = wide(graph.links[joint, 0]) + graph.links[joint, 1] - link
        graph.joints &= ~(1 << joint)
        _detach(graph, stem >> 8, joint << 8 | stem & 255)
        _dissolve_if_spent(graph, stem >> 8)
        return boxes + 1 + (stem & 255)
    _detach(graph, far, joint << 8 | boxes)
    _dissolve_if_spent(graph, joint)
    if far != joint:
        _dissolve_if_spent(graph, far)
    return boxes


@compiled(types.int64(graph_type, types.int64))
def play(graph: Graph, move: int) -> int:
    """Open a chain and remove it. Returns the boxes that it gave away."""
    boxes = _open_loose(graph, move) if move < FIRST_LINK_MOVE else _open_link(graph, move)
    graph.boxes -= boxes
    return boxes


@inlined
def handout_of(move: int, boxes: int) -> int:
    """The boxes that the taker gives back to keep control; 0 if the chain is too short."""
    return 0 if boxes <= 2 else 4 if move == OPEN_LOOP else 2


@inlined
def length_of(graph: Graph, move: int) -> int:
    """The boxes in the chain that a move opens. A loop on a stem gives away more."""
    if move >= FIRST_LINK_MOVE:
        return wide(graph.links[move >> 2 & 63, move & 3] & 255)
    if move == OPEN_CHAIN:
        return wide(graph.chains[graph.chain_count - 1])
    if move == OPEN_LOOP:
        return wide(graph.loops[graph.loop_count - 1])
    return move - OPEN_ONE + 1


@inlined
def list_moves(graph: Graph, moves: np.ndarray) -> int:
    """Fill `moves` and return how many there are.

    Of the loose long chains, and of the loops, only the shortest is ever worth opening.
    """
    count = 0
    joints = graph.joints
    while joints:
        joint = lowest_bit(joints)
        joints &= joints - 1
        for slot in range(4):
            link = wide(graph.links[joint, slot])
            moves[count] = joint << 2 | slot
            count += (link != 0) & (link >> 8 <= joint)
    moves[count] = OPEN_ONE
    count += graph.shorts >> 1 & 1
    moves[count] = OPEN_TWO
    count += graph.shorts >> 2 & 1
    moves[count] = OPEN_CHAIN
    count += graph.chain_count > 0
    moves[count] = OPEN_LOOP
    return count + (graph.loop_count > 0)


@compiled(types.int64(graph_type))
def count_links(graph: Graph) -> int:
    ends = 0
    joints = graph.joints
    while joints:
        joint = lowest_bit(joints)
        joints &= joints - 1
        for slot in range(4):
            link = graph.links[joint, slot]
            ends += (link != 0) + (link >> 8 == GROUND)
    return ends >> 1
