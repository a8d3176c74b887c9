"""Which rung gives a player an even game."""

from collections.abc import Iterable, Sequence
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


def even_level(results: Sequence[tuple[str, float]]) -> str:
    """The nearest rung, but above one that has just been beaten, and not above one that has won."""
    value = strength(results)
    nearest = LADDER.index(min(LADDER, key=lambda rung: abs(rung.rating - value)))
    for level, score in results[-1:]:
        last = LEVELS.index(level)
        nearest = max(nearest, last + 1) if score == 1 else min(nearest, last)
    return LEVELS[min(nearest, len(LEVELS) - 1)]


def level_after_win(beaten: str, suggested: str) -> str | None:
    """At least one rung up. There is none above the strongest."""
    above = LEVELS[LEVELS.index(beaten) + 1 :]
    return suggested if suggested in above else next(iter(above), None)
