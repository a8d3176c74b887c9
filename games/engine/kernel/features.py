"""What the network is told about a graph: a kind for each link, and facts about the whole."""

import numpy as np

from games.engine.kernel.graph import FIRST_LINK_MOVE, GROUND, Graph, count_links
from games.engine.kernel.jit import bit_count, inlined, wide

LENGTHS = 12
LINK_KINDS = 3 * LENGTHS
MOVE_KINDS = LINK_KINDS + 4
FACTS = 11
FACT_ROWS = 68


@inlined
def link_at(graph: Graph, joint: int, slot: int) -> tuple[int, int]:
    """The far end of a link, and its kind."""
    link = wide(graph.links[joint & 63, slot & 3])
    far = link >> 8
    reach = (far == GROUND) + 2 * ((far == joint) | (link == 0))
    return far, reach * LENGTHS + min(link & 255, LENGTHS - 1)


@inlined
def move_ends(graph: Graph, move: int) -> tuple[int, int, int]:
    """The two ends of the chain that a move opens, and its kind."""
    if move < FIRST_LINK_MOVE:
        return GROUND, GROUND, LINK_KINDS + move
    far, kind = link_at(graph, move >> 2, move)
    return move >> 2, far, kind


@inlined
def list_facts(graph: Graph, rows: np.ndarray, amounts: np.ndarray) -> None:
    """Each fact is a row of weights, and how much of that row to add."""
    controlled = threes = fours = sixes = 0
    for index in range(graph.chain_count):
        controlled += graph.chains[index] - 4
        threes += graph.chains[index] == 3
    for index in range(graph.loop_count):
        controlled += graph.loops[index] - 8
        fours += graph.loops[index] == 4
        sixes += graph.loops[index] == 6
    links = count_links(graph)
    shorts = wide(graph.shorts) >> 1
    # The long-chain rule: this and the number of long chains still to form say who gets control.
    parity = (links + bit_count(graph.joints) + bit_count(shorts)) & 1

    rows[0] = parity
    rows[1] = 2 + 4 * parity + shorts
    rows[2] = 10 + min(graph.chain_count, 3)
    rows[3] = 14 + min(graph.loop_count, 3)
    rows[4] = 18 + min(threes, 3)
    rows[5] = 22 + min(fours, 3)
    rows[6] = 26 + min(sixes, 3)
    rows[7] = 30 + min(max(controlled + 12, 0), 34)
    for index in range(8):
        amounts[index] = 1
    rows[8], amounts[8] = 65, controlled / 8
    rows[9], amounts[9] = 66, graph.boxes / 16
    rows[10], amounts[10] = 67, links / 16
