"""Glicko-2, after Mark Glickman's "Example of the Glicko-2 system"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from math import ceil, exp, log, pi, sqrt

CENTRE = 1500.0
START_DEVIATION = 500.0
PROVISIONAL_DEVIATION = 110.0
SCALE = 173.7178
TAU = 0.5
TOLERANCE = 1e-6
# A player who stays away misses one rating period in this time.
PERIOD = timedelta(weeks=1)

BASE_GAP = 100
GAP_PER_SECOND = 25


@dataclass(frozen=True, slots=True)
class Rating:
    value: float = CENTRE
    deviation: float = START_DEVIATION
    volatility: float = 0.06

    @property
    def is_provisional(self) -> bool:
        return self.deviation >= PROVISIONAL_DEVIATION

    def after_absence(self, away: timedelta) -> "Rating":
        """The paper's step 6, once for each whole period without a match."""
        if away < PERIOD:
            return self
        variance = self.deviation**2 + away // PERIOD * (SCALE * self.volatility) ** 2
        return replace(self, deviation=min(sqrt(variance), START_DEVIATION))

    @property
    def established_for(self) -> timedelta:
        """The absence that makes it provisional."""
        room = PROVISIONAL_DEVIATION**2 - self.deviation**2
        return PERIOD * max(0, ceil(room / (SCALE * self.volatility) ** 2))


def rate(player: Rating, results: Sequence[tuple[Rating, float]]) -> Rating:
    """The rating after a period of one or more (opponent, score) results."""
    mu, phi = (player.value - CENTRE) / SCALE, player.deviation / SCALE
    information = surprise = 0.0
    for opponent, score in results:
        weight = 1 / sqrt(1 + 3 * (opponent.deviation / SCALE / pi) ** 2)
        expected = 1 / (1 + exp(-weight * (mu - (opponent.value - CENTRE) / SCALE)))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    volatility = _next_volatility(player.volatility, phi, 1 / information, surprise / information)
    phi = 1 / sqrt(1 / (phi**2 + volatility**2) + information)
    mu += phi**2 * surprise
    return Rating(CENTRE + SCALE * mu, min(SCALE * phi, START_DEVIATION), volatility)


def _next_volatility(volatility: float, phi: float, variance: float, delta: float) -> float:
    """The paper's step 5: a root found by the Illinois method."""
    origin = log(volatility**2)

    def slope(x: float) -> float:
        spread = phi**2 + variance + exp(x)
        return exp(x) * (delta**2 - spread) / (2 * spread**2) - (x - origin) / TAU**2

    near = origin
    if delta**2 > phi**2 + variance:
        far = log(delta**2 - phi**2 - variance)
    else:
        far = origin - TAU
        while slope(far) < 0:
            far -= TAU
    at_near, at_far = slope(near), slope(far)
    while abs(far - near) > TOLERANCE:
        guess = near + (near - far) * at_near / (at_far - at_near)
        at_guess = slope(guess)
        if at_guess * at_far <= 0:
            near, at_near = far, at_far
        else:
            at_near /= 2
        far, at_far = guess, at_guess
    return exp(near / 2)


def close_enough(one: Rating, other: Rating, seconds_waited: float) -> bool:
    """An uncertain rating says little, so it widens the window as waiting does."""
    window = BASE_GAP + one.deviation + other.deviation + GAP_PER_SECOND * seconds_waited
    return abs(one.value - other.value) <= window
