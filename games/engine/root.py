"""A position with no box on offer, in the kernel's form, and the chain for each of its moves."""

import numpy as np

from games.engine import chains as grid
from games.engine.chains import Chain
from games.engine.kernel import graph as kernel


def fits(chains: list[Chain]) -> bool:
    return len(_joints(chains)) <= kernel.MAX_JOINTS


class Root:
    """`moves` is empty when all that is left is short chains that cancel in pairs."""

    def __init__(self, chains: list[Chain]) -> None:
        self.graph = np.zeros(1, kernel.GRAPH)[0]
        self.moves: dict[int, Chain] = {}
        self._add_joined([chain for chain in chains if chain.touches_joint])
        self._add_loose([chain for chain in chains if not chain.touches_joint])
        self.boxes = int(self.graph["boxes"])
        self.links = grid.count_links(chains)

    def _add_joined(self, chains: list[Chain]) -> None:
        nodes = {box: kernel.FIRST_JOINT + index for index, box in enumerate(_joints(chains))}
        self.graph["joints"] = sum(1 << node for node in nodes.values())
        self.graph["boxes"] = len(nodes) + sum(chain.boxes for chain in chains)
        links, degrees = self.graph["links"], [0] * kernel.NODES
        for chain in chains:
            far, near = sorted(nodes.get(end, kernel.GROUND) for end in chain.ends)
            for node, other in ((near, far), (far, near)):
                if node != kernel.GROUND:
                    if node == near:
                        self.moves[node << 2 | degrees[node]] = chain
                    links[node, degrees[node]] = other << 8 | chain.boxes
                    degrees[node] += 1

    def _add_loose(self, chains: list[Chain]) -> None:
        # Longest first, so that the shortest chain and loop are the ones left in `moves`.
        for chain in sorted(chains, key=lambda chain: -chain.boxes):
            kernel.add_loose(self.graph, chain.boxes, not chain.ends)
            if chain.handout:
                self.moves[kernel.OPEN_CHAIN if chain.ends else kernel.OPEN_LOOP] = chain
            elif not self.moves.pop(move := kernel.OPEN_ONE + chain.boxes - 1, None):
                self.moves[move] = chain


def _joints(chains: list[Chain]) -> list[int]:
    ends = dict.fromkeys(end for chain in chains for end in chain.ends)
    return [end for end in ends if end != grid.GROUND]
