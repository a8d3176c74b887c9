"""A hash of a graph's shape, the same wherever on the board its parts lie.

Joints are coloured by their surroundings, and joints of one colour are then told apart. The
colours thus name the joints uniquely, and hashing every link by name describes the graph fully:
a poor colouring can miss a transposition, but cannot invent one.
"""

from typing import Any

import numpy as np
from numba import from_dtype, types

from games.engine.kernel.graph import GROUND, Graph, graph_type
from games.engine.kernel.jit import compiled, inlined, lowest_bit, wide

PALETTE = np.dtype(
    [
        ("plain", np.uint64, 64),
        ("near", np.uint64, 64),
        ("names", np.uint64, 64),
        ("uses", np.uint8, 4096),
    ],
    align=True,
)
Palette = Any
palette_type = from_dtype(PALETTE)

_KEYS = np.random.RandomState(2).randint(2**64, size=300, dtype=np.uint64) | np.uint64(1)
LENGTH_KEYS, SHORTS_KEYS = _KEYS[:256].copy(), _KEYS[256:264].copy()
STIR, JOINT_COLOUR, GROUND_COLOUR = _KEYS[264:267]


def prime_palette(palette: Palette) -> None:
    palette["plain"][GROUND:] = JOINT_COLOUR
    for colours in ("plain", "near", "names"):
        palette[colours][GROUND] = GROUND_COLOUR


@inlined
def _recolour(graph: Graph, joint: int, colours: np.ndarray) -> np.uint64:
    total = colours[joint]
    for slot in range(4):
        link = wide(graph.links[joint, slot])
        total += colours[link >> 8] * LENGTH_KEYS[link & 255]
    total = (total ^ total >> np.uint64(32)) * STIR
    return total ^ total >> np.uint64(29)


@compiled(types.int64(graph_type, palette_type))
def key_of(graph: Graph, palette: Palette) -> int:
    joints = graph.joints
    while joints:
        joint = lowest_bit(joints)
        joints &= joints - 1
        palette.near[joint] = _recolour(graph, joint, palette.plain)
    joints = graph.joints
    while joints:
        joint = lowest_bit(joints)
        joints &= joints - 1
        colour = _recolour(graph, joint, palette.near)
        shade = colour >> np.uint64(52)
        palette.names[joint] = colour + palette.uses[shade]
        palette.uses[shade] += 1
    key = graph.loose_key + SHORTS_KEYS[graph.shorts & 7]
    joints = graph.joints
    while joints:
        joint = lowest_bit(joints)
        joints &= joints - 1
        palette.uses[palette.names[joint] >> np.uint64(52)] = 0
        key += _recolour(graph, joint, palette.names)
    return wide(key)
