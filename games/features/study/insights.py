"""A player's reviewed rounds, summed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet

from games.coach.reasons import Reason
from games.coach.tallies import Slip
from games.features.study.models import StoredReview
from games.features.study.queries import ended_rounds, own_seats
from games.models import Round

K = TypeVar("K", bound=Hashable)

MOST_ROUNDS = 200
# Each sweep looks this far back among all rounds, and takes this many.
SWEPT_ROUNDS, SWEPT_AT_ONCE = 2_000, 20
_UNKNOWN = Q(review=None) | Q(review__slips__isnull=True, review__due_at=None, review__tries=0)


@dataclass(frozen=True, slots=True)
class Outing:
    """One round from one `seat`. Its `slips` are None until it has been reviewed."""

    round: Round
    seat: int
    slips: list[Slip] | None
    is_awaited: bool

    @property
    def boxes_lost(self) -> int:
        return sum(slip.boxes for slip in self.slips or ())

    @property
    def result(self) -> int:
        winner = self.round.winner
        return 0 if winner is None else 1 if winner == self.seat else -1

    @property
    def thrown_win(self) -> Slip | None:
        """The last line that gave up a proved win, in a round that was then not won."""
        thrown = [slip for slip in self.slips or () if slip.throws_a_win]
        return thrown[-1] if thrown and self.result <= 0 else None


@dataclass(frozen=True, slots=True)
class Habit:
    """One kind of mistake. Its `cases` come costliest first."""

    kind: Reason
    cases: list[tuple[Outing, Slip]]

    @property
    def boxes(self) -> int:
        return sum(slip.boxes for _outing, slip in self.cases)


def outings(user_id: int | None) -> list[Outing]:
    """The user's latest finished rounds, oldest first."""
    if user_id is None:
        return []
    seats = own_seats().filter(user=user_id)
    rounds = _reviewable().filter(match__in=seats.values("match"))
    rows = rounds.select_related("match").annotate(
        seat=seats.filter(match=OuterRef("match")).values("number")[:1],
        slips=F("review__slips"),
        tries=F("review__tries"),
        due_at=F("review__due_at"),
    )
    return [
        Outing(
            row,
            row.seat,
            None if row.slips is None else _own(row.slips, row.seat),
            row.slips is None and (row.due_at is not None or not row.tries),
        )
        for row in reversed(rows.order_by("-match__created_at", "-pk")[:MOST_ROUNDS])
    ]


def habits(reviewed: Iterable[Outing]) -> list[Habit]:
    """The costliest first."""
    cases = defaultdict(list)
    for outing in reviewed:
        for slip in outing.slips or ():
            cases[Reason(slip.kind)].append((outing, slip))
    found = [
        Habit(kind, sorted(some, key=lambda case: case[1].boxes)[::-1])
        for kind, some in cases.items()
    ]
    return sorted(found, key=lambda habit: -habit.boxes)


def results_by(played: Iterable[Outing], key: Callable[[Outing], K]) -> dict[K, Counter[int]]:
    """For each key, how many rounds had each result."""
    results: dict[K, Counter[int]] = defaultdict(Counter)
    for outing in played:
        results[key(outing)][outing.result] += 1
    return dict(results)


def lately_finished() -> list[int]:
    """Unreviewed rounds of players with an account. A guest's wait until they ask."""
    newest = Round.objects.aggregate(pk=Max("pk"))["pk"] or 0
    if StoredReview.objects.filter(due_at__isnull=False).exists():
        return []
    people = own_seats().filter(match=OuterRef("match"), user__is_guest=False, user__is_bot=False)
    rounds = _reviewable().filter(_UNKNOWN, Exists(people))
    recent = rounds.filter(pk__gt=newest - SWEPT_ROUNDS).order_by("-pk")
    return list(recent.values_list("pk", flat=True)[:SWEPT_AT_ONCE])


def _reviewable() -> QuerySet[Round]:
    return ended_rounds().filter(match__taken_over_at=None)


def _own(rows: list[list[object]], seat: int) -> list[Slip]:
    return [slip for slip in map(Slip._make, rows) if slip.seat == seat]
