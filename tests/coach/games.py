"""Seeded rounds for the coach's tests."""

from random import Random

from games.rules import Board, Position, Start
from games.rules.practice import practice_line

PLENTY = 600_000


def played(size, seed, start=Start.STANDARD, first=0, slips=0.2):
    """A whole round by the practice rule, with now and then any line at all."""
    rng, position = Random(seed), Position.opening(Board(*size), start, first)
    while not position.is_over:
        sound = practice_line(position.board, position.drawn, rng)
        position = position.draw(rng.choice(position.undrawn) if rng.random() < slips else sound)
    return position
