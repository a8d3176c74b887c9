"""The loop that acts on each match whose `due_at` has come."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from games.models import Due, Match
from games.referee import computer
from games.runtime import events, threads
from games.runtime.refusals import StorageTrouble
from games.runtime.trouble import seen
from games.services import expiry, lines, outages

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 0.25
BATCH = 100
SERVICES: dict[str, Callable[[str, datetime], None]] = {
    Due.CLOCK: lines.time_out,
    Due.FLAG: expiry.flag,
    Due.ARRIVAL: expiry.give_up_waiting,
    Due.NEXT_ROUND: expiry.begin_next_round,
    Due.IDLE: expiry.abandon_idle,
}


class Deadlines:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._woken = asyncio.Event()
        self._turns: set[asyncio.Task[None]] = set()
        self._heartbeat = Heartbeat()

    async def watch(self) -> None:
        events.listeners.append(self._hear)
        outages.running, was_well = self._heartbeat.server, True
        try:
            while True:
                self._woken.clear()
                pause = LOOK_EVERY_SECONDS
                try:
                    pause = await self._look()
                    seen.refereed_at, was_well = time.monotonic(), True
                except StorageTrouble as trouble:
                    if was_well:
                        logger.error("Clocks are stopped: %s", trouble.__cause__)
                    was_well = False
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), pause)
        finally:
            events.listeners.remove(self._hear)

    def _hear(self, _topic: str, event: events.Event) -> None:
        if event.get("computer"):
            self._loop.call_soon_threadsafe(self._woken.set)

    async def _look(self) -> float:
        """Act on what is due. Returns how many seconds may pass before the next look."""
        now = await self._heartbeat.now()
        rows = await threads.read(_due_soon, now)
        for code, due_for, due_at in rows:
            if due_at > now:
                return min((due_at - timezone.now()).total_seconds(), LOOK_EVERY_SECONDS)
            try:
                await self._act(code, due_for, now)
            except StorageTrouble:
                raise
            except Exception:
                logger.exception("Postponing match %s", code)
                await threads.write(outages.postpone, code)
            await self._heartbeat.now()  # a backlog of deadlines is no outage
        return 0 if len(rows) == BATCH else LOOK_EVERY_SECONDS

    async def _act(self, code: str, due_for: str, now: datetime) -> None:
        if service := SERVICES.get(due_for):
            await threads.write(service, code, now)
        elif await threads.write(lines.claim_computer_turn, code, now):
            turn = asyncio.create_task(computer.play_turn(code))
            self._turns.add(turn)
            turn.add_done_callback(self._turns.discard)


def _due_soon(now: datetime) -> list[Any]:
    due = Match.objects.filter(due_at__lte=now + timedelta(seconds=LOOK_EVERY_SECONDS))
    return list(due.order_by("due_at").values_list("code", "due_for", "due_at")[:BATCH])


class Heartbeat:
    """When one referee writes its pulse: each second while a deadline is near, otherwise seldom."""

    def __init__(self) -> None:
        self.server = outages.Server()
        self._rested_at: datetime | None = None

    async def now(self) -> datetime:
        """The moment up to which deadlines may be enforced."""
        now, server = timezone.now(), self.server
        if server.up_at and abs(now - server.up_at) < outages.PULSE_EVERY:
            return now
        may_rest = not (server.has_gap(now) or await threads.read(outages.is_deadline_near, now))
        if may_rest and self._rested_at and now - self._rested_at < outages.RESTING_PULSE_EVERY:
            server.note_up(now)
            return now
        self._rested_at = now if may_rest else None
        return await threads.write(outages.beat, server, may_rest)
