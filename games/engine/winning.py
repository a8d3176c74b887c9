"""The chain to open when the score is known: the result comes first, and then the margin."""

from games.engine.chains import Chain, count_links
from games.engine.clock import Clock
from games.engine.proof import Proof, expected_milliseconds
from games.engine.results import ResultProof
from games.engine.root import Root, fits
from games.engine.stakes import Stakes
from games.engine.verdict import (
    MOST_LINKS_PROVED_AT_ONCE,
    SHARE_AS_GUIDE,
    Verdict,
    judge,
    prove,
    rank_moves,
)

# Proofs vary so widely that one is worth trying when it is expected to take this much too long.
LONGEST_SHOT = 8
# The most time that the tree search gets before a proof, when its move may have to be played.
SHARE_AS_FALLBACK = 0.35


def play_for_result(chains: list[Chain], stakes: Stakes, clock: Clock) -> Verdict:
    """Try for a proof if there is some hope of one, and otherwise judge."""
    risk = expected_milliseconds(count_links(chains)) / max(1, clock.milliseconds_left)
    if risk > LONGEST_SHOT:
        return judge(chains, clock)
    return prove_result(chains, stakes, clock, min(max(risk, SHARE_AS_GUIDE), SHARE_AS_FALLBACK))


def prove_result(
    chains: list[Chain], stakes: Stakes, clock: Clock, tree_share: float, margin_too: bool = True
) -> Verdict:
    """A verdict with an `outcome` has a value and a chain that lead to that outcome."""
    if count_links(chains) <= MOST_LINKS_PROVED_AT_ONCE or not fits(chains):
        return prove(chains, clock)
    root = Root(chains)
    most = tree_share * expected_milliseconds(root.links)
    hopes, guess = rank_moves(root, clock.share(tree_share, most))
    proof = Proof(root)
    result = ResultProof(proof, stakes, hopes)
    is_decided = result.complete(clock, guess)
    if is_decided and margin_too:
        proof.complete(clock, guess, result.hopes[0])
    guess = stakes.safe_guess(guess, proof.lower, proof.upper)
    is_exact, move = proof.lower == proof.upper, result.hopes[0]
    if proof.move is not None and (is_exact or stakes.by_taking(proof.lower) >= 0):
        move = proof.move
    outcome = result.outcome if is_decided else None
    return Verdict(root.moves[move], round(guess), is_exact, guess, outcome)
