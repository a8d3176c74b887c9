"""Strong players: each plays like a club player until the ending comes into its sight."""

from random import Random

from games.engine.analysis import answer_of, solve, thinking
from games.engine.answers import Answer
from games.engine.chains import count_links, find_chains
from games.engine.club import club_line
from games.engine.levels import MOST_LINKS_SEEN, Sight
from games.engine.offer import find_offer
from games.engine.verdict import judge
from games.rules import Board

EXPERT = Sight(MOST_LINKS_SEEN)


def expert_answer(
    board: Board, drawn: int, milliseconds: float, rng: Random, sight: Sight = EXPERT
) -> Answer:
    offer = find_offer(board, drawn)
    chains = find_chains(board, offer.rest)
    links = count_links(chains)
    if links <= sight.links_seen and (answer := solve(board, drawn, milliseconds)):
        return answer
    if links <= sight.links_judged:
        rng.shuffle(chains)  # Ties go to the earliest chain.
        with thinking(milliseconds) as clock:
            return answer_of(offer, judge(chains, clock, sight.visits))
    return Answer(club_line(board, drawn, rng), 0, exact=False)
