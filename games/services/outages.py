"""Nobody loses time to an outage."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Due, Match, Pulse
from games.services import flow
from games.services.locking import exclusive, locked, writing

PULSE_EVERY = timedelta(seconds=1)
# While no deadline is near, so that an idle site leaves its disk alone.
RESTING_PULSE_EVERY = timedelta(minutes=2)
NEAR = timedelta(hours=1)
# A referee that has been running puts a shorter gap down to load.
STALL = timedelta(seconds=3)
RETRY_AFTER = timedelta(seconds=10)


def beat(after_trouble: bool = False, after_rest: bool = False) -> datetime:
    """Record that the site is up, and make good any gap since it last was.

    `after_rest` says that the caller was up all along, and left out beats. Returns the moment up
    to which deadlines may be enforced.
    """
    with exclusive("pulse"):
        now = timezone.now()
        last = Pulse.objects.values_list("at", flat=True).first()
        if last is None:
            Pulse.objects.create(at=now)
            _give_back(timedelta(), now)
        elif last - now > STALL:
            _pull_in(last - now)
        elif now - last > (PULSE_EVERY if after_trouble else STALL) and not after_rest:
            _give_back(now - last, now)
        Pulse.objects.update(at=timezone.now())
    return now


def is_deadline_near(now: datetime) -> bool:
    clocks = Match.objects.filter(due_at__lte=now + NEAR).exclude(due_for=Due.IDLE)
    return clocks.exists() or Match.objects.filter(due_at__lte=now + STALL).exists()


def postpone(code: str) -> None:
    """Move a row that the referee failed on out of the way of the others."""
    with writing():
        Match.objects.filter(code=code, due_at__isnull=False).update(
            due_at=timezone.now() + RETRY_AFTER
        )


def _give_back(gap: timedelta, now: datetime) -> None:
    clocks = Match.objects.filter(
        due_at__isnull=False, due_for__in=[Due.CLOCK, Due.FLAG, Due.ARRIVAL]
    )
    passed = Match.objects.filter(due_at__lte=now, due_for=Due.IDLE)
    for code in list((clocks | passed).order_by("pk").values_list("code", flat=True)):
        with locked(code) as state:
            match, was_due = state.match, state.match.due_at
            flow.schedule(state)
            # A bank gets back just the gap. A line whose time passed meanwhile starts afresh.
            if was_due and match.due_at and (was_due > now or match.due_for == Due.FLAG):
                match.due_at = min(match.due_at, was_due + gap)
            flow.save_progress(state)


def _pull_in(step: timedelta) -> None:
    """The system's clock was set back, which put every deadline that much further off."""
    running = Match.objects.filter(due_at__isnull=False).exclude(due_for=Due.IDLE)
    for code in list(running.order_by("pk").values_list("code", flat=True)):
        with locked(code) as state:
            match, was_due = state.match, state.match.due_at
            flow.schedule(state)
            # One that is no further off than a fresh one may have been set since the step.
            if was_due and match.due_at and was_due > match.due_at:
                match.due_at = min(match.due_at, was_due - step)
                flow.save_progress(state)
