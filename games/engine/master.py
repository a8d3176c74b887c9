"""The strongest level."""

from random import Random

from games.engine.analysis import answer_of, thinking
from games.engine.answers import Answer
from games.engine.chains import find_chains
from games.engine.offer import find_offer
from games.engine.traps import trickiest
from games.engine.verdict import assess, within_reach
from games.rules import Board

GLANCE_MILLISECONDS = 5
TRAP_MILLISECONDS = 3


def master_answer(board: Board, drawn: int, milliseconds: float, rng: Random) -> Answer:
    with thinking(milliseconds) as clock:
        offer = find_offer(board, drawn)
        chains = find_chains(board, offer.rest)
        rng.shuffle(chains)  # Ties go to the earliest chain.
        if offer.boxes and not offer.is_dilemma and not within_reach(chains, clock):
            # The line is forced, and no proof would be kept for later: do not keep anyone waiting.
            clock = clock.share(1, GLANCE_MILLISECONDS)
        verdict = assess(chains, clock)
        if verdict.exact and verdict.chain and not offer.boxes:
            # When behind, a trap is worth as much time again as the proof took.
            spent = milliseconds - clock.milliseconds_left if verdict.value <= 0 else 0
            spare = clock.share(1, TRAP_MILLISECONDS + spent)
            chain = trickiest(board, drawn, chains, verdict.chain, verdict.value, spare)
            verdict = verdict._replace(chain=chain)
    return answer_of(offer, verdict)
