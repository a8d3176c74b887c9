"""Who is here, and who is elsewhere."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Concat
from django.utils import timezone

from games.models import Attention, Due, Match, Mode, Presence, Seat, Status, User
from games.models.presence import PresenceQuerySet
from games.queries.people import circle_of
from games.queries.state import MatchState
from games.rules.match import DAY_SECONDS
from games.runtime import events

SHORT_CLOCK = timedelta(minutes=15)


def users_at(places: Collection[str]) -> dict[str, list[int]]:
    found = defaultdict(list)
    for place, user_id in (
        Presence.objects.here().filter(place__in=places).values_list("place", "user")
    ):
        found[place].append(user_id)
    return found


def online_among(users: Iterable[User]) -> set[int]:
    """The ids of those who have the site in sight, and let that be known."""
    places = [events.online_topic(user.pk) for user in users if not user.hides_online]
    return {pk for here in users_at(places).values() for pk in here} if places else set()


def at_the_board() -> PresenceQuerySet:
    """For `Exists` in a query of seats."""
    place = Concat(Value(events.MATCH), OuterRef("match__code"))
    return Presence.objects.filter(place=place, user=OuterRef("user"))


def is_elsewhere(state: MatchState, seat: Seat) -> bool:
    """Whether a player with a page has yet to see this round. Leaving after that stops no clock."""
    match, round_ = state.match, state.round
    if not (round_ and round_.began_at) or _is_fresh_from_the_queue(match):
        return False
    own = Presence.objects.filter(place=events.match_topic(match.code), user=seat.user_id)
    return not own.seen_since(round_.began_at).exists() and _pages(own).exists()


def begun_without(user_id: int) -> list[Match]:
    """Matches whose round began while this player was on another page."""
    seats = Seat.objects.open().filter(user=user_id, left="", match__rounds__ending="")
    seats = seats.annotate(movers=F("match__rounds__movers"), began=F("match__rounds__began_at"))
    missed = seats.filter(
        ~Q(match__turn_seconds__gte=DAY_SECONDS, match__round_number__gt=1),
        ~Exists(at_the_board().seen_since(OuterRef("began"))),
        Exists(_pages(at_the_board())),
    )
    return [
        seat.match
        for seat in missed.select_related("match").order_by("match")
        if str(seat.number) not in seat.movers and not _is_fresh_from_the_queue(seat.match)
    ]


def attended(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """Without those whose player has left the board's page, or hidden it."""
    return seats.filter(Exists(at_the_board().attentive()) | ~Exists(_pages(at_the_board())))


def others_seeking(user: User | None) -> int:
    """People who are waiting for a quick match."""
    return _count_others(user, _is_seeking())


def others_about(user: User) -> int:
    """People who are seeking a quick match too, or playing on a short clock."""
    playing = Q(match__status=Status.PLAYING, match__due_for__in=(Due.CLOCK, Due.FLAG))
    playing &= Q(match__due_at__lte=timezone.now() + SHORT_CLOCK)
    return _count_others(user, _is_seeking() | playing)


def _is_seeking() -> Q:
    waits = Q(match__status=Status.WAITING, match__mode=Mode.QUICK, match__invited=None)
    return waits & Q(Exists(at_the_board().responsive()))


def _count_others(user: User | None, condition: Q) -> int:
    seats = Seat.objects.filter(condition, user__is_bot=False).exclude(user=user.pk if user else 0)
    if (circle := circle_of([user])) is not None:
        seats = seats.filter(user__in=circle)
    else:
        seats = seats.filter(user__is_private=False)
    return seats.values("user").distinct().count()


def _pages(presences: PresenceQuerySet) -> PresenceQuerySet:
    return presences.exclude(attention=Attention.PROGRAM)


def _is_fresh_from_the_queue(match: Match) -> bool:
    """A stranger is not kept waiting for someone who queued from a hidden tab."""
    return match.mode == Mode.QUICK and match.round_number == 1 and not match.rematch_of_id
