"""Among equally good lines, the one that leaves the opponent the most ways to go wrong."""

from contextlib import suppress

from games.engine.chains import Chain, find_chains
from games.engine.clock import Clock
from games.engine.offer import find_offer
from games.engine.proof import OutOfTime, Proof
from games.engine.root import Root
from games.rules import Board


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
