"""A rating is what it was before its first rated match, plus every change since."""

from collections.abc import Iterator
from itertools import groupby
from math import isclose

from games.models import Seat
from games.rules.rating import CENTRE


def differences() -> Iterator[str]:
    rated = Seat.objects.filter(rating_after__isnull=False, user__isnull=False)
    rows = rated.order_by("user", "match__ended_at").values_list(
        "user__username", "user__rating", "user__rated_opponents", "rating_before", "rating_after"
    )
    for (name, rating, opponents), seats in groupby(rows.iterator(2000), lambda row: row[:3]):
        steps = [(before or 0, after or 0) for *_user, before, after in seats]
        change = sum(after - before for before, after in steps)
        expected = steps[0][0] + change
        # If the first two matches ended together, either may have been rated first.
        if not any(isclose(rating, it, abs_tol=0.001) for it in (expected, CENTRE + change)):
            yield f"User {name}: the rating: stored {rating:.1f}, expected {expected:.1f}"
        if not opponents:
            yield f"User {name}: has rated matches, but no rated opponents"
