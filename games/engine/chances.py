"""From a guessed margin to a chance to win. `training/chances.py` fits the two constants."""

from math import tanh

# A guessed lead of this many boxes, with so many links left, scores 73% between strong players.
DOUBT, TYPICAL_LINKS = 2.2, 30
DOUBT_GROWTH = 1.5
LEAST_LINKS = 20
# Only a proof is certain.
MOST_CHANCE = 0.99


def sign(margin: float) -> int:
    return (margin > 0) - (margin < 0)


def chance_of(
    margin: float, links: int, doubt: float = DOUBT, growth: float = DOUBT_GROWTH
) -> float:
    """The expected score of a player whose final margin is guessed to be `margin`."""
    spread = doubt * (max(links, LEAST_LINKS) / TYPICAL_LINKS) ** growth
    return 0.5 + (MOST_CHANCE - 0.5) * tanh(margin / spread / 2)
