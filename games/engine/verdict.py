"""The best chain to open when no box is on offer: proved if time allows, and judged if not."""

from typing import NamedTuple

from games.engine.chains import Chain, count_links
from games.engine.clock import Clock
from games.engine.club import cheapest_chain, counted_value
from games.engine.kernel.tree import MOST_NODES, ROOT, grow, plant
from games.engine.proof import Proof, expected_milliseconds
from games.engine.root import Root, fits
from games.engine.workspace import workspace, worktree

# The network was trained up to here. That is the empty 6×6 board.
MOST_LINKS_JUDGED = 80
# Up to here a proof is too quick for a tree search to help it.
MOST_LINKS_PROVED_AT_ONCE = 20
NODES_PER_VISIT = 10
# The tree search's share of the time before a proof: more if its move may have to be played.
SHARE_AS_GUIDE, SHARE_AS_FALLBACK = 0.03, 0.3


class Verdict(NamedTuple):
    """`chain` is None only on a full board. `guess` is an estimated value before rounding.

    `outcome` is set when the result was proved for a known score, if not the value.
    """

    chain: Chain | None
    value: int
    exact: bool
    guess: float | None = None
    outcome: int | None = None


def within_reach(chains: list[Chain], clock: Clock) -> bool:
    return expected_milliseconds(count_links(chains)) <= clock.milliseconds_left


def assess(chains: list[Chain], clock: Clock) -> Verdict:
    if within_reach(chains, clock):
        risk = expected_milliseconds(count_links(chains)) / clock.milliseconds_left
        return prove(chains, clock, min(max(risk, SHARE_AS_GUIDE), SHARE_AS_FALLBACK))
    return judge(chains, clock)


def prove(chains: list[Chain], clock: Clock, tree_share: float = SHARE_AS_GUIDE) -> Verdict:
    """Spend the time on a proof, and fall back on a short tree search."""
    if not fits(chains) or not (root := Root(chains)).moves:
        return judge(chains, clock)
    proof = Proof(root)
    expected = expected_milliseconds(root.links)
    at_once = clock.share(0.8) if root.links <= MOST_LINKS_PROVED_AT_ONCE else clock.share(0.1, 0.5)
    if not proof.complete(at_once):
        (favourite, *_), guess = rank_moves(root, clock.share(tree_share, tree_share * expected))
        if not proof.complete(clock, guess, favourite):
            guess = min(max(guess, proof.lower), proof.upper)
            value = round(guess)
            move = proof.move if proof.move is not None and proof.lower == value else favourite
            return Verdict(root.moves[move], value, exact=False, guess=guess)
    # With no move named, every box is lost whatever is played.
    move = min(root.moves) if proof.move is None else proof.move
    return Verdict(root.moves[move], proof.lower, exact=True)


def judge(chains: list[Chain], clock: Clock, visits: int = MOST_NODES) -> Verdict:
    """Spend the time on a tree search, of at most so many visits."""
    if not chains:
        return Verdict(None, 0, exact=True)
    if count_links(chains) > MOST_LINKS_JUDGED:
        return Verdict(cheapest_chain(chains), counted_value(chains), exact=False)
    root = Root(chains)
    if not root.moves:
        return Verdict(cheapest_chain(chains), 0, exact=True)
    (move, *_), guess = rank_moves(root, clock, visits)
    guess = min(max(guess, -root.boxes), root.boxes)
    return Verdict(root.moves[move], round(guess), exact=False, guess=guess)


def rank_moves(root: Root, clock: Clock, visits: int = MOST_NODES) -> tuple[list[int], float]:
    """The moves, most visited first, and the position's value."""
    space, tree = workspace(), worktree()
    tree["root"] = root.graph
    plant(space, tree)
    while visits and not clock.expired:
        batch = min(visits, clock.nodes // NODES_PER_VISIT)
        visits = visits - batch if grow(space, tree, batch) else 0
    node = tree["nodes"][ROOT]
    branches = tree["branches"][: node["branches"]]
    order = (-branches["visits"] - branches["prior"]).argsort(kind="stable")
    return branches["move"][order].tolist(), float(node["value"])
