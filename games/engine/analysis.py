"""Values of positions and of lines. Importing this module compiles or loads the kernel."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from games.engine.answers import Answer, LineValue, Result
from games.engine.chains import Chain, count_links, find_chains
from games.engine.chances import chance_of, sign
from games.engine.checks import check_drawn, check_playable
from games.engine.clock import Clock
from games.engine.offer import Offer, find_offer
from games.engine.proof import expected_milliseconds
from games.engine.stakes import Stakes
from games.engine.verdict import SHARE_AS_GUIDE, Verdict, assess, judge, prove, within_reach
from games.engine.winning import play_for_result, prove_result
from games.engine.workspace import lock, workspace, worktree
from games.rules import Board

# Enough to prove the last few lines of a round even when no time is given.
LEAST_MILLISECONDS = 3
PROVING_SHARE = 0.8


def warm() -> None:
    """Do now everything that would slow the first answer."""
    evaluate(Board(4, 4), 0, LEAST_MILLISECONDS)
    solve(Board(2, 2), 0, LEAST_MILLISECONDS)


@contextmanager
def thinking(milliseconds: float) -> Iterator[Clock]:
    """Hold the kernel's memory. The clock starts once that is ready."""
    with lock:
        workspace(), worktree()
        yield Clock(max(LEAST_MILLISECONDS, milliseconds))


def answer_of(offer: Offer, verdict: Verdict) -> Answer:
    """The answer for a position, given the verdict on what is left once its offer is taken."""
    if offer.boxes or verdict.chain is None:
        return Answer(offer.line(verdict.value), offer.value(verdict.value), verdict.exact)
    return Answer(verdict.chain.line, verdict.value, verdict.exact)


def evaluate(board: Board, drawn: int, milliseconds: float, lead: int | None = None) -> Answer:
    """The best line found and its value, proved if that is likely to fit in the time.

    Given `lead`, the mover's boxes so far minus the opponent's, the answer also has a chance.
    """
    check_playable(board, drawn)
    with thinking(milliseconds) as clock:
        offer = find_offer(board, drawn)
        chains = find_chains(board, offer.rest)
        if lead is None:
            return answer_of(offer, assess(chains, clock))
        verdict = play_for_result(chains, Stakes(lead, offer), clock)
    answer = answer_of(offer, verdict)
    if verdict.exact or verdict.outcome is not None:
        return replace(answer, chance=(sign(lead + answer.value) + 1) / 2)
    margin = lead + guessed_value(offer, verdict)
    return replace(answer, chance=chance_of(margin, count_links(chains)))


def guessed_value(offer: Offer, verdict: Verdict) -> float:
    """`answer_of`'s value, unrounded."""
    rest = verdict.value if verdict.guess is None else verdict.guess
    declined = -2 * offer.handout.boxes - rest if offer.handout else rest
    return offer.boxes + max(rest, declined)


def chance(board: Board, drawn: int, lead: int, milliseconds: float) -> float:
    """The mover's expected score between strong players. Only a proof gives 0 or 1."""
    check_drawn(board, drawn)
    if drawn == board.full:
        return (sign(lead) + 1) / 2
    found = evaluate(board, drawn, milliseconds, lead).chance
    assert found is not None
    return found


def solve_result(board: Board, drawn: int, lead: int, milliseconds: float) -> Result | None:
    """Whether the mover wins, ties or loses, or None. Unfinished work is kept for later."""
    check_playable(board, drawn)
    with thinking(milliseconds) as clock:
        offer = find_offer(board, drawn)
        chains, stakes = find_chains(board, offer.rest), Stakes(lead, offer)
        verdict = prove_result(chains, stakes, clock, SHARE_AS_GUIDE, margin_too=False)
    if not verdict.exact and verdict.outcome is None:
        return None
    answer = answer_of(offer, verdict)
    return Result(answer.line, sign(lead + answer.value))


def proof_milliseconds(board: Board, drawn: int) -> float:
    """How long `solve` typically takes. It can be ten times more or less."""
    return expected_milliseconds(count_links(find_chains(board, find_offer(board, drawn).rest)))


def solve(board: Board, drawn: int, milliseconds: float) -> Answer | None:
    """A best line and the exact value, or None. Work that ran out of time is kept for later."""
    check_playable(board, drawn)
    with thinking(milliseconds) as clock:
        offer = find_offer(board, drawn)
        verdict = prove(find_chains(board, offer.rest), clock)
    return answer_of(offer, verdict) if verdict.exact else None


def line_values(board: Board, drawn: int, milliseconds: float) -> dict[int, LineValue]:
    """The mover's margin for each undrawn line."""
    check_drawn(board, drawn)
    with thinking(milliseconds) as clock:
        offers = {line: find_offer(board, drawn | 1 << line) for line in board.undrawn(drawn)}
        verdicts = _verdicts(board, {offer.rest for offer in offers.values()}, clock)
    values = {}
    for line, offer in offers.items():
        verdict = verdicts.get(offer.rest, Verdict(None, 0, exact=False))
        closed, after = len(board.closed_by(drawn, line)), offer.value(verdict.value)
        values[line] = LineValue(closed + after if closed else -after, verdict.exact)
    return values


def _verdicts(board: Board, positions: set[int], clock: Clock) -> dict[int, Verdict]:
    """Prove what can be proved, smallest first, and share the time left among the others."""
    proving = clock.share(PROVING_SHARE)
    verdicts: dict[int, Verdict] = {}
    unproved: list[tuple[int, list[Chain]]] = []
    for drawn in sorted(positions, key=int.bit_count, reverse=True):
        if clock.expired:
            break
        chains = find_chains(board, drawn)
        if within_reach(chains, proving) and (verdict := prove(chains, proving)).exact:
            verdicts[drawn] = verdict
        else:
            unproved.append((drawn, chains))
    for done, (drawn, chains) in enumerate(unproved):
        if not clock.expired:
            verdicts[drawn] = judge(chains, clock.share(1 / (len(unproved) - done)))
    return verdicts
