"""Ratings in order, and one player's rating and opponents over their latest matches."""

from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from games.models import Outcome, Seat, User
from games.models.user import IS_PROVISIONAL
from games.queries.paging import Page, page_of
from games.rules.rating import PROVISIONAL_DEVIATION

OPPONENTS_TO_BE_LISTED = 3
PAGE_SIZE = 50
# A profile reads no further back, so that it costs the same however long the history is.
LATEST_MATCHES = 500
PLOTTED_MATCHES = 100
MAX_RIVALS = 10


@dataclass(frozen=True, slots=True)
class HeadToHead:
    opponent: User
    won: int
    lost: int


def listed(bots: bool) -> QuerySet[User]:
    # SQLite uses the index for "is_bot IN (0)", but not for "NOT is_bot".
    return User.objects.accounts().filter(
        is_bot__in=[bots], rated_opponents__gte=OPPONENTS_TO_BE_LISTED
    )


def table(bots: bool, number: object) -> tuple[Page[User], list[tuple[int, User]]]:
    page = page_of(listed(bots).order_by(IS_PROVISIONAL, "-rating", "pk"), number, PAGE_SIZE)
    return page, list(enumerate(page.rows, page.offset + 1))


def rank_of(user: User) -> int | None:
    if not user.is_public or user.rated_opponents < OPPONENTS_TO_BE_LISTED:
        return None
    higher = Q(rating__gt=user.rating) | Q(rating=user.rating, pk__lt=user.pk)
    established = Q(deviation__lt=PROVISIONAL_DEVIATION)
    is_established = user.deviation < PROVISIONAL_DEVIATION
    ahead = higher & established if is_established else higher | established
    return listed(user.is_bot).filter(ahead).count() + 1


def course(user: User) -> list[float]:
    """The rating before the first of the latest rated matches, and after each of them."""
    rated = Seat.objects.filter(
        user=user, match__in=_latest_matches(user), rating_after__isnull=False
    )
    newest = rated.order_by("-match__ended_at").values_list("rating_before", "rating_after")
    steps = list(newest[:PLOTTED_MATCHES])[::-1]
    values = [before for before, _after in steps[:1]] + [after for _before, after in steps]
    return [value for value in values if value is not None]


def head_to_head(user: User, viewer_id: int | None) -> list[HeadToHead]:
    """Against the viewer, then the accounts met most. A private match counts for its players."""
    opponents = Seat.objects.filter(
        match__in=_latest_matches(user),
        outcome__in=[Outcome.WON, Outcome.LOST],
        user__is_guest=False,
        user__is_active=True,
    ).exclude(user=user)
    if viewer_id != user.pk:
        viewer_played = Seat.objects.filter(match=OuterRef("match"), user=viewer_id or 0)
        opponents = opponents.filter(Q(match__listed=True) | Exists(viewer_played))
    tallies = opponents.values_list("user").annotate(
        won=Count("pk", filter=Q(outcome=Outcome.LOST)),
        lost=Count("pk", filter=Q(outcome=Outcome.WON)),
    )
    top = sorted(tallies, key=lambda row: (row[0] != viewer_id, -row[1] - row[2], row[0]))
    users = User.objects.in_bulk([pk for pk, _won, _lost in top[:MAX_RIVALS]])
    return [HeadToHead(users[pk], won, lost) for pk, won, lost in top if pk in users]


def _latest_matches(user: User) -> QuerySet:
    return Seat.objects.filter(user=user).order_by("-match").values("match")[:LATEST_MATCHES]
