"""A position with no box on offer, in the kernel's form, and the line for each of its moves."""

import numpy as np

from games.engine import chains as grid
from games.engine.chains import Chain
from games.engine.kernel import graph as kernel


def fits(chains: list[Chain]) -> bool:
    return len(_joints(chains)) <= kernel.MAX_JOINTS


class Root:
    def __init__(self, chains: list[Chain]) -> None:
        self.graph = np.zeros(1, kernel.GRAPH)[0]
        self.chains: dict[int, Chain] = {}
        nodes = {box: kernel.FIRST_JOINT + index for index, box in enumerate(_joints(chains))}
        self.graph["joints"] = sum(1 << node for node in nodes.values())
        self.graph["boxes"] = len(nodes)
        nodes[grid.GROUND] = kernel.GROUND
        links: list[list[int]] = [[] for _ in self.graph["links"]]
        # Longest first, so that the shortest loose chain and loop are the ones remembered.
        for chain in sorted(chains, key=lambda chain: -chain.boxes):
            if not chain.touches_joint:
                kernel.add_loose(self.graph, chain.boxes, not chain.ends)
                self.chains[_loose_move(chain)] = chain
                continue
            self.graph["boxes"] += chain.boxes
            one, other = (nodes[end] for end in chain.ends)
            for near, far in ((one, other), (other, one)):
                if near != kernel.GROUND:
                    self.chains[near << 2 | len(links[near])] = chain
                    links[near].append(far << 8 | chain.boxes)
        self.graph["links"] = [(*row, 0, 0, 0, 0)[:4] for row in links]

    @property
    def boxes(self) -> int:
        """The boxes still in play, less any short chains that cancel in pairs."""
        return int(self.graph["boxes"])


def _joints(chains: list[Chain]) -> list[int]:
    return sorted({end for chain in chains for end in chain.ends} - {grid.GROUND})


def _loose_move(chain: Chain) -> int:
    if not chain.ends:
        return kernel.OPEN_LOOP
    return {1: kernel.OPEN_ONE, 2: kernel.OPEN_TWO}.get(chain.boxes, kernel.OPEN_CHAIN)
