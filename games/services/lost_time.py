"""Moving every deadline at once. Each is one statement, however many matches are open."""

from datetime import datetime, timedelta

from django.db.models import DateTimeField, ExpressionWrapper, F, Q, QuerySet, Value
from django.db.models.functions import Least
from django.utils import timezone

from games import signals
from games.models import Due, Match, Round
from games.queries.state import MatchState
from games.rules.match import DAY_SECONDS
from games.services import flow

CLOCKS = (Due.CLOCK, Due.FLAG, Due.ARRIVAL)
_SLOW = Q(turn_seconds__gte=DAY_SECONDS)


def give_back(since: datetime) -> datetime:
    """Stop every clock from `since` until now. Returns the moment at which they run again."""
    signals.time_lost.send(Match, since=since, until=timezone.now())
    _renew(Match.objects.filter(due_for=Due.IDLE), timezone.now())
    # Slow clocks first, so that the fast ones get back the time that this takes too.
    for kind in (_SLOW, ~_SLOW):
        now = timezone.now()
        clocks = Match.objects.filter(kind, due_at__isnull=False, due_for__in=CLOCKS)
        # A bank gets back just the gap. A line whose time passed meanwhile starts afresh.
        _move(clocks.filter(Q(due_at__gt=now) | Q(due_for=Due.FLAG)), now - since, now)
        _renew(clocks, now)
    _announce()
    return now


def pull_in(step: timedelta) -> None:
    """The system's clock was set back, which put every deadline that much further off."""
    now = timezone.now()
    # One that is no further off than a fresh one may have been set since the step.
    _move(Match.objects.filter(due_at__gt=_afresh(now)).exclude(due_for=Due.IDLE), -step, now)
    _announce()


def _move(matches: QuerySet[Match], by: timedelta, now: datetime) -> None:
    """Never beyond a fresh deadline: it may have been set part of the way through the gap."""
    matches.update(due_at=Least(F("due_at") + by, _afresh(now)), version=F("version") + 1)


def _renew(matches: QuerySet[Match], now: datetime) -> None:
    matches.filter(due_at__lte=now).update(due_at=_afresh(now), version=F("version") + 1)


def _afresh(now: datetime) -> ExpressionWrapper:
    return ExpressionWrapper(Value(now) + F("due_after"), DateTimeField())


def _announce() -> None:
    """To the countdowns that show seconds. A slow match's watchers find its new version."""
    fast = Match.objects.filter(~_SLOW, due_at__isnull=False, due_for__in=CLOCKS)
    for round_ in Round.objects.filter(match__in=fast, ending="").select_related("match"):
        flow.announce_progress(MatchState(round_.match, [], round_))
