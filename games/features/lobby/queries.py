"""What is on offer: public rooms and matches, and the invitations that wait for one player."""

from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.models import Due, Match, Mode, Seat, Status, User
from games.models.modes import modes_where
from games.queries import presence
from games.queries.history import states
from games.queries.people import blocked_with, circle_of, invitations
from games.queries.presence import MOST_CALLS, begun_without
from games.queries.state import MatchState
from games.rules.match import DAY_SECONDS, idle_limit

MAX_ROOMS = 30
MAX_LIVE = 24
# Only this many of the newest matches of each kind are looked at.
CANDIDATES = 300
QUIET_AFTER = timedelta(minutes=10)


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
    live_ids = sorted(_live(Mode.QUICK) + _live(Mode.PRIVATE), reverse=True)[:MAX_LIVE]
    found = {pk: state for pk, (state, _rounds) in states(room_ids + live_ids).items()}
    return (
        [found[pk] for pk in room_ids if pk in found],
        [found[pk] for pk in live_ids if pk in found],
    )


def expects_news(user_id: int, watched_code: str = "") -> bool:
    """Whether a round of theirs could begin, other than on the board that they are looking at."""
    seats = Seat.objects.open().filter(user=user_id, match__mode__in=modes_where("between_people"))
    return seats.exclude(match__code=watched_code).exists()


def _live(mode: Mode) -> list[int]:
    newest = Match.objects.filter(status=Status.PLAYING, mode=mode).order_by("-pk")
    live = Match.objects.filter(_is_active(), pk__in=newest.values("pk")[:CANDIDATES], listed=True)
    return list(live.order_by("-pk").values_list("pk", flat=True)[:MAX_LIVE])


def _is_active() -> Q:
    """A clock or the computer is running, or the wait for abandonment has only just begun."""
    active, now = ~Q(due_for=Due.IDLE), timezone.now()
    for clock, seconds in (
        (Q(turn_seconds=None, clock_seconds=None), None),
        (Q(turn_seconds__lt=DAY_SECONDS) | Q(clock_seconds__isnull=False), 1),
        (Q(turn_seconds__gte=DAY_SECONDS), DAY_SECONDS),
    ):
        active |= clock & Q(due_at__gte=now + idle_limit(seconds) - QUIET_AFTER)
    return active


def calls_shown(user_id: int | None, path: str) -> dict[str, Any]:
    """An invitation is left out on the pages that offer it themselves."""
    found = invitations(user_id).select_related("rematch_of")[:MOST_CALLS] if user_id else []
    elsewhere = [
        match.pk
        for match in found
        if path not in [own.get_absolute_url() for own in (match, match.rematch_of) if own]
    ]
    begun = begun_without(user_id)[:MOST_CALLS] if user_id else []
    return {
        "codes": " ".join([*(it.code for it in found), *(f"begun:{it.code}" for it in begun)]),
        "begun": [match for match in begun if path != match.get_absolute_url()],
        "invitations": [state for _pk, (state, _rounds) in sorted(states(elsewhere).items())],
    }
