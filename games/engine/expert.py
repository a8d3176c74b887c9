"""A strong player: plays like a club player, and sees the last few chains perfectly."""

from random import Random

from games.engine.analysis import solve
from games.engine.answers import Answer
from games.engine.chains import find_chains
from games.engine.club import club_line
from games.engine.offer import find_offer
from games.rules import Board

# Sight is limited by the position, not by time, so that the level is the same on every machine.
MOST_CHAINS_SEEN = 18


def expert_answer(board: Board, drawn: int, milliseconds: float, rng: Random) -> Answer:
    chains = find_chains(board, find_offer(board, drawn).rest)
    joined = [chain for chain in chains if chain.touches_joint]
    answer = solve(board, drawn, milliseconds) if len(joined) <= MOST_CHAINS_SEEN else None
    return answer or Answer(club_line(board, drawn, rng), 0, exact=False)
