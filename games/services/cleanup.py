"""Forgetting what nobody will miss."""

from datetime import datetime, timedelta

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Match, Standing, Status, User
from games.models.standing import periods
from games.services import endings, guests, presence, quick, sign_outs
from games.services.locking import locked, writing

WAITER_GONE_AFTER = timedelta(minutes=10)
KEEP_UNJOINED_ROOMS = timedelta(days=1)
KEEP_IDLE_GUESTS = timedelta(days=7)
BATCH = 200


def clean_up(now: datetime) -> None:
    _close_forgotten_quick_matches(now - WAITER_GONE_AFTER)
    _delete(
        Match.objects.filter(
            status__in=[Status.CANCELLED, Status.ABANDONED],
            round_number=0,
            ended_at__lt=now - KEEP_UNJOINED_ROOMS,
        )
    )
    _delete(guests.guests_with_nothing().filter(date_joined__lt=now - KEEP_IDLE_GUESTS))
    _end_sessions(Session.objects.filter(expire_date__lt=now))
    _delete(_past_standings())
    _delete(presence.forgettable(now))


def _close_forgotten_quick_matches(cutoff: datetime) -> None:
    for code in quick.forgotten(cutoff):
        with locked(code) as state:
            if state.match.status == Status.WAITING:
                endings.close_room(state, Status.CANCELLED)


def _end_sessions(expired: QuerySet[Session]) -> None:
    """A page that was left open still has its sockets."""
    while batch := list(expired[:BATCH]):
        _delete(Session.objects.filter(pk__in=[session.pk for session in batch]))
        for session in batch:
            if user_id := session.get_decoded().get(SESSION_KEY):
                sign_outs.close_session_sockets(User(pk=user_id), session.session_key)


def _past_standings() -> QuerySet[Standing]:
    """No table shows them. A day's grace lets a match that ends at midnight be credited."""
    today = timezone.now()
    shown = [*periods(today).values(), *periods(today - timedelta(days=1)).values()]
    return Standing.objects.exclude(period__in=shown)


def _delete(rows: QuerySet) -> None:
    """In short transactions, so that moves get through between them."""
    while batch := list(rows.values_list("pk", flat=True)[:BATCH]):
        with writing():
            rows.filter(pk__in=batch).delete()
