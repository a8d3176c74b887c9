"""Noticing an outage, so that nobody loses time to it."""

import secrets
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Due, Match, Pulse
from games.runtime import trouble
from games.services import lost_time
from games.services.locking import exclusive, writing

PULSE_EVERY = timedelta(seconds=1)
# While no deadline is near, so that an idle site leaves its disk alone.
RESTING_PULSE_EVERY = timedelta(minutes=2)
NEAR = timedelta(hours=1)
# A server that has been running puts a shorter gap down to load.
STALL = timedelta(seconds=2)
# One silent server of several stops every clock until its pages have given up on it.
GIVEN_UP_AFTER = timedelta(seconds=10)
RETRY_AFTER = timedelta(seconds=10)


@dataclass(slots=True)
class Server:
    """What one process knows of its own running."""

    name: str = field(default_factory=lambda: secrets.token_hex(8))
    up_at: datetime | None = None
    failures: int = 0  # of the database, up to then
    resumed_at: datetime | None = None

    def note_up(self, moment: datetime) -> None:
        self.up_at, self.failures = moment, trouble.seen.failures

    def has_gap(self, now: datetime) -> bool:
        longest = STALL if self.failures == trouble.seen.failures else PULSE_EVERY
        return self.up_at is None or abs(now - self.up_at) > longest


# This process, if it runs a referee.
running: Server | None = None


def caught_up(moment: datetime) -> datetime:
    """Give back any outage that the referee has yet to see. Call it before reading a clock.

    Returns `moment` as the clocks now count it: one within an outage has moved to its end.
    """
    if running is None:
        return moment
    if running.has_gap(timezone.now()):
        beat(running)
    return min(max(moment, running.resumed_at or moment), timezone.now())


def beat(server: Server | None = None, resting: bool = False) -> datetime:
    """Record that a server, by default a new one, is up, and make good any gap.

    Returns the moment up to which deadlines may be enforced.
    """
    server = server or Server()
    with exclusive("pulse"):
        now, pulses = timezone.now(), list(Pulse.objects.all())
        latest = max((pulse.at for pulse in pulses), default=now)
        resumed_at = max(filter(None, (pulse.resumed_at for pulse in pulses)), default=None)
        forgotten = Pulse.objects.filter(at__lt=now - (GIVEN_UP_AFTER if server.up_at else STALL))
        if latest - now > STALL:
            lost_time.pull_in(latest - now)
            forgotten, resumed_at = Pulse.objects.all(), None
        elif not pulses:
            now = resumed_at = lost_time.give_back(now)
        elif silences := _silences(server, pulses, latest, now):
            since = max(min(silences), latest - GIVEN_UP_AFTER, resumed_at or min(silences))
            if now - since > PULSE_EVERY / 2:  # or another server has just given it back
                now = resumed_at = lost_time.give_back(since)
        if any(pulse.server != server.name for pulse in pulses):
            forgotten.delete()
        own = {"at": now, "is_resting": resting, "resumed_at": resumed_at}
        if not Pulse.objects.filter(server=server.name).update(**own):
            Pulse.objects.create(server=server.name, **own)
    server.resumed_at = resumed_at
    server.note_up(now)
    return now


def _silences(
    server: Server, pulses: list[Pulse], latest: datetime, now: datetime
) -> list[datetime]:
    """When this server, and each other that should be beating, fell silent."""
    others = (pulse for pulse in pulses if pulse.server != server.name and not pulse.is_resting)
    silences = [pulse.at for pulse in others if now - pulse.at > STALL]
    if server.has_gap(now):
        silences.append(server.up_at or latest)
    return silences


def is_deadline_near(now: datetime) -> bool:
    clocks = Match.objects.filter(due_at__lte=now + NEAR).exclude(due_for=Due.IDLE)
    return clocks.exists() or Match.objects.filter(due_at__lte=now + STALL).exists()


def postpone(code: str) -> None:
    """Move a row that the referee failed on out of the way of the others."""
    with writing():
        Match.objects.filter(code=code, due_at__isnull=False).update(
            due_at=timezone.now() + RETRY_AFTER
        )
