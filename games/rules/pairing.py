"""Who may meet whom in a quick match."""

from games.rules.rating import Rating

BASE_GAP = 100
GAP_PER_SECOND = 25


def close_enough(one: Rating, other: Rating, seconds_waited: float) -> bool:
    """An uncertain rating says little, so it widens the window as waiting does."""
    window = BASE_GAP + one.deviation + other.deviation + GAP_PER_SECOND * seconds_waited
    return abs(one.value - other.value) <= window
