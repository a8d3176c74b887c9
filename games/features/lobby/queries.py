"""What is on offer: public rooms and matches, and the invitations that wait for one player."""

from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.display.table import terms_offered
from games.models import Due, Match, Mode, Seat, Status, User
from games.models.modes import modes_where
from games.queries import presence
from games.queries.calls import BEGUN, INVITED, News, news_for
from games.queries.history import states
from games.queries.people import blocked_with, circle_of
from games.queries.state import MatchState
from games.rules.match import DAY_SECONDS, idle_limit

MAX_ROOMS = 30
MAX_LIVE = 24
# Only this many of the newest matches of each kind are looked at.
CANDIDATES = 300
QUIET_AFTER = timedelta(minutes=10)
DESERTED_AFTER = 2  # timeouts in a row


def lobby(viewer_id: int | None) -> tuple[list[MatchState], list[MatchState]]:
    """The open rooms that the viewer could join, and matches in play."""
    waiting = Match.objects.filter(status=Status.WAITING, mode=Mode.PRIVATE, invited=None)
    # A room whose players have all left its page would be a long wait for whoever joined.
    attended = Exists(presence.attended(Seat.objects.filter(match=OuterRef("pk"), level="")))
    is_slow = Q(turn_seconds__gte=DAY_SECONDS)
    rooms = waiting.filter(attended | is_slow, listed=True, rematch_of=None).order_by("-pk")
    if viewer_id and (unwanted := blocked_with(viewer_id)):
        rooms = rooms.exclude(seats__user__in=unwanted)
    if viewer_id and (circle := circle_of(User.objects.filter(pk=viewer_id))):
        strangers = Seat.objects.filter(match=OuterRef("pk"), level="").exclude(user__in=circle)
        rooms = rooms.exclude(Exists(strangers))
    room_ids = list(rooms.values_list("pk", flat=True)[:MAX_ROOMS])
    live_ids = _live(MAX_LIVE)
    found = {pk: state for pk, (state, _rounds) in states(room_ids + live_ids).items()}
    return (
        [found[pk] for pk in room_ids if pk in found],
        [found[pk] for pk in live_ids if pk in found],
    )


def can_be_called(user: User) -> bool:
    """A guest is known only to those who have sat at a table with them."""
    if user.has_profile:
        return True
    return user.seats.filter(match__mode__in=modes_where("between_people")).exists()


def featured() -> MatchState | None:
    """The newest public match in play."""
    return next((state for state, _rounds in states(_live(1)).values()), None)


def _live(most: int) -> list[int]:
    """Newest first."""
    active = Match.objects.filter(_is_active(), listed=True).order_by("-pk")
    found: list[int] = []
    for mode in (Mode.QUICK, Mode.PRIVATE):
        newest = Match.objects.filter(status=Status.PLAYING, mode=mode).order_by("-pk")
        live = active.filter(pk__in=newest.values("pk")[:CANDIDATES])
        found += live.values_list("pk", flat=True)[:most]
    return sorted(found, reverse=True)[:most]


def _is_active() -> Q:
    """A clock or the computer is running, or the wait for abandonment has only just begun."""
    now = timezone.now()
    # The clock is drawing for someone who has walked away.
    deserted = Exists(
        Seat.objects.filter(match=OuterRef("pk"), left="", timeouts__gte=DESERTED_AFTER)
    )
    active = ~Q(due_for__in=(Due.IDLE, Due.ARRIVAL))
    for clock, seconds in (
        (Q(turn_seconds=None, clock_seconds=None), None),
        (Q(turn_seconds__lt=DAY_SECONDS) | Q(clock_seconds__isnull=False), 1),
        (Q(turn_seconds__gte=DAY_SECONDS), DAY_SECONDS),
    ):
        active |= clock & Q(due_for=Due.IDLE, due_at__gte=now + idle_limit(seconds) - QUIET_AFTER)
    return active & ~Q(deserted)


def call_shown(user_id: int | None, path: str, had: str = "") -> dict[str, Any]:
    """One at a time, and none on a page that says the same itself.

    One that takes the place of the call that the page `had` gets no buttons where those were.
    """
    news = news_for(user_id) if user_id else []
    elsewhere = [it for it in news if path not in _pages_of(it)]
    first = min(elsewhere, key=lambda it: (str(it) != had, it.kind != BEGUN), default=None)
    context: dict[str, Any] = {"codes": " ".join(map(str, news)), "call": first}
    if first and (found := states([first.match.pk])):
        context["state"] = state = found[first.match.pk][0]
        context["terms"] = terms_offered(state)
    return context | {"is_new_in_place": had not in ("", str(first))}


def _pages_of(news: News) -> list[str]:
    earlier = news.match.rematch_of if news.kind == INVITED else None
    return [match.get_absolute_url() for match in (news.match, earlier) if match]
