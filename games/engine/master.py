"""The strongest level."""

from random import Random

from games.engine.analysis import answer_of, thinking
from games.engine.answers import Answer
from games.engine.chains import Chain, count_links, find_chains
from games.engine.chances import sign
from games.engine.clock import Clock
from games.engine.offer import find_offer
from games.engine.stakes import Stakes
from games.engine.traps import best_swindle, trickiest
from games.engine.verdict import Verdict, assess, within_reach
from games.engine.winning import play_for_result
from games.rules import Board

GLANCE_MILLISECONDS = 5
TRAP_MILLISECONDS = 3
# With more links than this, thinking longer finds nothing better.
OPENING_LINKS, OPENING_SHARE = 50, 0.1
# Later than this, a trap is too easy to see through to be worth a box.
LEAST_LINES_FOR_A_SWINDLE = 26


def master_answer(
    board: Board, drawn: int, milliseconds: float, rng: Random, lead: int | None = None
) -> Answer:
    """Told its `lead`, it plays for the result. Otherwise it plays for the margin."""
    with thinking(milliseconds) as clock:
        offer = find_offer(board, drawn)
        chains = find_chains(board, offer.rest)
        rng.shuffle(chains)  # Ties go to the earliest chain.
        if offer.boxes and not offer.is_dilemma and not within_reach(chains, clock):
            # The line is forced, and no proof would be kept for later: do not keep anyone waiting.
            clock = clock.share(1, GLANCE_MILLISECONDS)
        elif count_links(chains) > OPENING_LINKS:
            clock = clock.share(OPENING_SHARE)
        if lead is None:
            verdict = assess(chains, clock)
        else:
            verdict = play_for_result(chains, Stakes(lead, offer), clock)
        if verdict.exact and not offer.boxes:
            spent = milliseconds - clock.milliseconds_left
            verdict = verdict._replace(
                chain=_trap(board, drawn, chains, verdict, lead, clock, spent)
            )
    return answer_of(offer, verdict)


def _trap(
    board: Board,
    drawn: int,
    chains: list[Chain],
    verdict: Verdict,
    lead: int | None,
    clock: Clock,
    spent: float,
) -> Chain | None:
    if verdict.chain is None:
        return None
    outcome = sign(verdict.value + (lead or 0))
    lines_left = board.line_count - drawn.bit_count()
    if lead is not None and outcome < 0 and lines_left >= LEAST_LINES_FOR_A_SWINDLE:
        return best_swindle(board, drawn, chains, verdict.chain, lead, clock)
    # When not winning, a trap is worth as much time again as the proof took.
    spare = clock.share(1, TRAP_MILLISECONDS + (spent if outcome <= 0 else 0))
    return trickiest(board, drawn, chains, verdict.chain, verdict.value, spare)
