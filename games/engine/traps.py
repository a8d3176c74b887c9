"""Lines that leave the opponent the most ways to go wrong."""

from contextlib import suppress

from games.engine.chains import Chain, find_chains
from games.engine.clock import Clock
from games.engine.offer import find_offer
from games.engine.proof import OutOfTime, Proof
from games.engine.root import Root
from games.rules import Board

# People try a play this much less often for each box that it gives away.
ODDS_FOR_EACH_BOX = 0.25
CLEARLY_LIKELIER = 0.05


def trickiest(
    board: Board, drawn: int, chains: list[Chain], best: Chain, value: int, clock: Clock
) -> Chain:
    """`best` is proved to be worth `value`, and stands unless a trickier equal is found in time."""
    proof = Proof(Root(chains))
    with suppress(OutOfTime):
        most = wrong_share(board, drawn | 1 << best.line, clock)
        for move, chain in proof.root.moves.items():
            if chain != best and proof.reaches(value, clock, move):
                share = wrong_share(board, drawn | 1 << chain.line, clock)
                if share > most:
                    best, most = chain, share
    return best


def wrong_share(board: Board, drawn: int, clock: Clock) -> float:
    """The share of the mover's plays that cost them boxes. Raises `OutOfTime`."""
    offer = find_offer(board, drawn)
    proof = Proof(Root(find_chains(board, offer.rest)))
    if not proof.complete(clock):
        raise OutOfTime
    if offer.declines(proof.lower):
        return 1 / 2
    moves = proof.root.moves
    return sum(not proof.reaches(proof.lower, clock, move) for move in moves) / max(1, len(moves))


def best_swindle(
    board: Board, drawn: int, chains: list[Chain], best: Chain, lead: int, clock: Clock
) -> Chain:
    """In a lost position, the chain after which a natural reply is likeliest to spoil the win.

    `best` stands unless one that is clearly likelier is found in time, whatever that one costs.
    """
    with suppress(OutOfTime):
        most = _spoiling_share(board, drawn | 1 << best.line, -lead, clock) + CLEARLY_LIKELIER
        for chain in sorted(Root(chains).moves.values(), key=lambda chain: chain.boxes):
            if chain != best and not chain.handout:
                share = _spoiling_share(board, drawn | 1 << chain.line, -lead, clock)
                if share > most:
                    best, most = chain, share
    return best


def _spoiling_share(board: Board, drawn: int, lead: int, clock: Clock) -> float:
    """The share of the mover's plays that do not win, counting the cheap ones most."""
    offer = find_offer(board, drawn)
    proof = Proof(Root(find_chains(board, offer.rest)))
    winning = 1 - lead - offer.boxes
    winning += (winning + proof.root.boxes) % 2
    spoiling = total = 0.0
    for move, chain in proof.root.moves.items():
        weight = ODDS_FOR_EACH_BOX**chain.boxes
        total += weight
        spoiling += weight * (not proof.reaches(winning, clock, move))
    # If no play wins after taking everything, the win is by declining, which is easy to see.
    return spoiling / total if spoiling < total else 0.0
