"""A clock that is set back, and a pulse that rests."""

import asyncio
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Match, Pulse
from games.referee import deadlines
from games.services import outages, rooms
from tests.support import play

HOUR, SECOND = timedelta(hours=1), timedelta(seconds=1)


@pytest.fixture
def clock(monkeypatch):
    """A list that holds the time, which stands still."""
    shown = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: shown[0])
    return shown


def left(code):
    return Match.objects.get(code=code).due_at - timezone.now()


def test_setting_the_clock_back_adds_nothing_to_a_running_clock(ada, bo, clock):
    running = play.start(ada, bo)
    clock[0] += 10 * SECOND
    Pulse.objects.create(at=clock[0])
    before = left(running)
    clock[0] -= HOUR
    begun_since = play.start(ada, bo)
    fresh = left(begun_since)
    outages.beat()
    assert (left(running), left(begun_since), Pulse.objects.get().at) == (before, fresh, clock[0])


def test_the_pulse_rests_until_a_clock_runs_and_still_notices_a_stall(ada, bo, clock, monkeypatch):
    def here(function, *args):
        return asyncio.sleep(0, function(*args))

    def tick(wait):
        clock[0] += wait
        list(beating.now().__await__())  # with no event loop, so that queries are allowed
        return Pulse.objects.get().at

    monkeypatch.setattr(deadlines.threads, "read", here)
    monkeypatch.setattr(deadlines.threads, "write", here)
    beating = deadlines.Heartbeat()
    rooms.open_room(ada, play.small())
    slow = play.start(ada, bo, turn_seconds=86_400)
    tick(SECOND)
    before = left(slow)
    assert len({tick(SECOND) for _ in range(200)}) == 2
    assert left(slow) == before - 200 * SECOND

    live = play.start(ada, bo)
    assert len({tick(SECOND) for _ in range(5)}) == 5
    before = left(live)
    tick(20 * SECOND)
    assert left(live) == before
