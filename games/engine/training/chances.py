"""`python -m games.engine.training.chances` fits the two constants of `games.engine.chances`."""

import argparse
from collections.abc import Iterator
from itertools import product
from random import Random
from statistics import fmean

from games.engine.analysis import guessed_value, thinking
from games.engine.chains import count_links, find_chains
from games.engine.chances import chance_of, sign
from games.engine.offer import find_offer
from games.engine.play import choose
from games.engine.stakes import Stakes
from games.engine.winning import play_for_result
from games.rules import Board

BOARDS = (Board(5, 5), Board(6, 6))
STRONG_LEVELS = ("tactician", "strategist", "veteran", "virtuoso", "champion")
AMPLE_MILLISECONDS = 60_000
DOUBTS = [tenths / 10 for tenths in range(4, 61, 2)]
GROWTHS = [halves / 2 for halves in range(9)]


def strong_round(board: Board, rng: Random) -> list[tuple[int, int, float]]:
    """For each ply between two strong levels: its drawn lines, the mover's lead and final score."""
    levels = rng.choices(STRONG_LEVELS, k=2)
    plies, drawn, lead, mover = [], 0, 0, 0
    while drawn != board.full:
        plies.append((drawn, lead, mover))
        line = choose(board, drawn, levels[mover], AMPLE_MILLISECONDS, rng).line
        closed = len(board.closed_by(drawn, line))
        drawn |= 1 << line
        lead, mover = (lead + closed, mover) if closed else (-lead, 1 - mover)
    return [
        (drawn, then, (1 + sign(lead if seat == mover else -lead)) / 2)
        for drawn, then, seat in plies
    ]


def guesses(rounds: int, milliseconds: int, rng: Random) -> Iterator[tuple[float, int, float]]:
    """The guessed final margin, the links and the mover's score, wherever nothing was proved."""
    for number in range(rounds):
        board = BOARDS[number % len(BOARDS)]
        for drawn, lead, score in strong_round(board, rng)[rng.randrange(3) :: 3]:
            offer = find_offer(board, drawn)
            chains = find_chains(board, offer.rest)
            with thinking(milliseconds) as clock:
                verdict = play_for_result(chains, Stakes(lead, offer), clock)
            if not verdict.exact and verdict.outcome is None:
                yield lead + guessed_value(offer, verdict), count_links(chains), score


def fit(samples: list[tuple[float, int, float]]) -> tuple[float, float, float]:
    """The least Brier score, and the doubt and growth that give it."""

    def brier(doubt: float, growth: float) -> float:
        return fmean(
            (chance_of(margin, links, doubt, growth) - score) ** 2
            for margin, links, score in samples
        )

    return min((brier(*pair), *pair) for pair in product(DOUBTS, GROWTHS))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m games.engine.training.chances")
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--ms", type=int, default=10, help="time for a position")
    parser.add_argument("--seed", type=int, default=101)
    options = parser.parse_args()
    brier, doubt, growth = fit(list(guesses(options.rounds, options.ms, Random(options.seed))))
    print(f"DOUBT = {doubt}, DOUBT_GROWTH = {growth}: Brier score {brier:.4f}")


if __name__ == "__main__":
    main()
