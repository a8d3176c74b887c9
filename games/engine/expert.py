"""A strong player: plays like a club player, and sees the ending perfectly."""

from random import Random

from games.engine.analysis import solve
from games.engine.answers import Answer
from games.engine.chains import count_links, find_chains
from games.engine.club import club_line
from games.engine.offer import find_offer
from games.rules import Board

# Sight is limited by the position, not by time, so that the level is the same on every machine.
MOST_LINKS_SEEN = 18


def expert_answer(board: Board, drawn: int, milliseconds: float, rng: Random) -> Answer:
    chains = find_chains(board, find_offer(board, drawn).rest)
    answer = solve(board, drawn, milliseconds) if count_links(chains) <= MOST_LINKS_SEEN else None
    return answer or Answer(club_line(board, drawn, rng), 0, exact=False)
