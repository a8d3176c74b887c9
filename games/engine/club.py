"""A club player: counts the chains as they lie and keeps control, but never looks ahead."""

from random import Random

from games.engine.chains import Chain, find_chains, opening_value
from games.engine.offer import find_offer
from games.rules import Board


def club_line(board: Board, drawn: int, rng: Random) -> int:
    offer = find_offer(board, drawn)
    chains = find_chains(board, offer.rest)
    if offer.boxes:
        return offer.line(counted_value(chains))
    rng.shuffle(chains)
    return cheapest_chain(chains).line


def cheapest_chain(chains: list[Chain]) -> Chain:
    return min(chains, key=_cost)


def counted_value(chains: list[Chain]) -> int:
    """The mover's margin if the chains were separate and opened cheapest first."""
    if any(chain.boxes == 0 for chain in chains):
        return 0
    value = 0
    for chain in sorted(chains, key=_cost, reverse=True):
        value = opening_value(chain.boxes, chain.handout, value)
    return value


def _cost(chain: Chain) -> tuple[bool, int]:
    # A chain that returns to its own joint drags more boxes along than it shows.
    drags = chain.touches_joint and chain.ends[0] == chain.ends[1]
    return chain.handout > 0, chain.boxes - chain.handout + (2 if drags else 0)
