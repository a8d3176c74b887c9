"""Positions like those that a search meets: one side plays well, and the other tries anything."""

from collections.abc import Callable, Iterator
from random import Random

import numpy as np
from numba import types

from games.engine.chains import find_chains
from games.engine.kernel.graph import (
    MAX_MOVES,
    Graph,
    count_links,
    graph_type,
    length_of,
    list_moves,
    play,
)
from games.engine.kernel.jit import compiled, wide
from games.engine.offer import find_offer
from games.engine.root import Root, fits
from games.engine.training.samples import SAMPLE, Sample
from games.rules import Board
from games.rules.practice import practice_line

# How often each board is used.
BOARDS = {(3, 8): 1, (4, 4): 2, (4, 5): 2, (5, 5): 12, (5, 6): 2, (6, 6): 20, (7, 7): 3, (7, 8): 2}
BOARDS |= {(9, 9): 1, (10, 10): 1, (12, 12): 1}
# A move is this much less likely for each box that it gives away.
OPENING_SACRIFICE_ODDS = (0.001, 0.01, 0.05, 0.2)
WALK_SACRIFICE_ODDS = 0.5


@compiled(types.void(graph_type, types.int16[::1], types.float64, types.float64))
def _play_at_random(graph: Graph, moves: np.ndarray, odds: float, chance: float) -> None:
    count, total = list_moves(graph, moves), 0.0
    for index in range(count):
        total += odds ** min(length_of(graph, wide(moves[index])), 4)
    left, index = chance * total, -1
    while left >= 0 and index < count - 1:
        index += 1
        left -= odds ** min(length_of(graph, wide(moves[index])), 4)
    play(graph, moves[index])


def walk(
    label: Callable[[Sample], None], links: range, walks: int, rng: Random
) -> Iterator[Sample]:
    """Labelled positions without end, in `walks` walks down `links` from each random start.

    Walks from one start share their proofs, which makes all but the first cheap.
    """
    boards = [Board(*sides) for sides, times in BOARDS.items() for _ in range(times)]
    openings = [_opening(board, rng) for board in boards * 4]
    moves = np.zeros(MAX_MOVES, np.int16)
    start, sample = np.zeros(2, SAMPLE)
    while True:
        start["graph"] = rng.choice(openings)
        odds = rng.choice(OPENING_SACRIFICE_ODDS)
        while count_links(start["graph"]) >= links.stop:
            _play_at_random(start["graph"], moves, odds, rng.random())
        label(start)
        yield start
        for _ in range(walks):
            sample["graph"], labels, plays_well = start["graph"], start, rng.random() < 0.5
            while True:
                if plays_well:
                    play(sample["graph"], rng.choice(_best_moves(labels)))
                else:
                    _play_at_random(sample["graph"], moves, WALK_SACRIFICE_ODDS, rng.random())
                if count_links(sample["graph"]) not in links:
                    break
                label(sample)
                yield sample
                labels, plays_well = sample, not plays_well


def _best_moves(sample: Sample) -> list[int]:
    count = sample["count"]
    return sample["moves"][:count][sample["merits"][:count] == 1].tolist()


def _opening(board: Board, rng: Random) -> Graph:
    """The empty board, or a large one with just enough lines drawn for the kernel to hold it."""
    drawn = 0
    while not fits(chains := find_chains(board, drawn)):
        drawn = find_offer(board, drawn | 1 << practice_line(board, drawn, rng)).rest
    return Root(chains).graph
