"""Which rung gives a player an even game."""

from collections.abc import Iterable
from dataclasses import replace

from games.engine.levels import LADDER, LEVELS, RATINGS
from games.rules.rating import Rating, rate

# Somebody who has just learnt the rules is about as strong as the third rung.
NEWCOMER = Rating(LADDER[2].rating, deviation=300)
# A rung's strength is measured, while a learner's keeps changing.
RUNG_DEVIATION = 30
LEAST_DEVIATION = 130


def strength(results: Iterable[tuple[str, float]]) -> float:
    """On the ladder's own scale, from each round's level and score, oldest first."""
    rating = NEWCOMER
    for level, score in results:
        rating = rate(rating, [(Rating(RATINGS[level], RUNG_DEVIATION), score)])
        rating = replace(rating, deviation=max(rating.deviation, LEAST_DEVIATION))
    return rating.value


def even_level(results: Iterable[tuple[str, float]]) -> str:
    value = strength(results)
    return min(LADDER, key=lambda rung: abs(rung.rating - value)).key


def level_after_win(beaten: str, suggested: str) -> str | None:
    """At least one rung up. There is none above the strongest."""
    above = LEVELS[LEVELS.index(beaten) + 1 :]
    return suggested if suggested in above else next(iter(above), None)
