"""People to play: those whom a player last met, and those found by part of a name."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db.models import Case, When

from games.models import Match, Mode, Seat, User
from games.names import name_key
from games.queries import privacy
from games.queries.people import blocked_with, circle_of, may_meet

MOST_SHOWN = 4
MOST_FOUND = 20
# Only this many of a player's latest matches with people are looked at.
LATEST_MATCHES = 60


@dataclass(frozen=True, slots=True)
class Company:
    """The other people in a match. Asking for that match again calls them."""

    match: Match
    users: tuple[User, ...]

    @property
    def names(self) -> list[str]:
        return [user.name for user in self.users]


def last_played(user: User, up_to: int | None = None, typed: str = "") -> Iterator[Company]:
    """Each person or table once, newest first.

    `up_to` leaves out matches with a later id, and `typed` those in which no name holds it.
    """
    own = user.seats.filter(match__mode__in=(Mode.PRIVATE, Mode.QUICK), match__round_number__gt=0)
    own = own.filter(match__lte=up_to) if up_to else own
    latest = list(own.order_by("-match").values_list("match", flat=True)[:LATEST_MATCHES])
    if not latest:
        return
    seats = Seat.objects.filter(match__in=latest, level="").exclude(user=user)
    tables: dict[Match, list[User | None]] = {}
    for seat in seats.select_related("match", "user").order_by("-match", "number"):
        tables.setdefault(seat.match, []).append(seat.user)
    unwanted, seen = blocked_with(user.pk), set()
    for match, others in tables.items():
        if frozenset(others) in seen or not (match.seat_count == 2 or match.is_over):
            continue
        seen.add(frozenset(others))
        welcome = tuple(
            other
            for other in others
            if other and other.is_active and other.pk not in unwanted
            if not (user.is_guest and other.refuses_guests)
        )
        is_named = any(name_key(typed) in name_key(other.name) for other in welcome)
        if len(welcome) == len(others) and is_named and may_meet(user, *welcome):
            yield Company(match, welcome)


def in_sight_of(viewer: User | None, users: Iterable[User]) -> list[User]:
    """Only their class may know when a pupil is online."""
    knows = privacy.rules().are_acquainted
    return [
        user
        for user in users
        if not user.hides_online and (not user.is_private or (viewer and knows(viewer.pk, user)))
    ]


def find(typed: str, user: User | None) -> list[User]:
    """Accounts whose name holds this text, those that begin with it first."""
    key, circle = name_key(typed), circle_of([user])
    if circle is None:
        accounts = User.objects.accounts()
    else:
        accounts = User.objects.filter(pk__in=circle, is_active=True, is_guest=False)
    found = accounts.filter(name_key__contains=key).exclude(pk=user.pk if user else 0)
    begins = Case(When(name_key__startswith=key, then=0), default=1)
    return list(found.order_by(begins, "name_key")[:MOST_FOUND])
