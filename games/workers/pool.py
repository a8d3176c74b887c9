"""Who gets a worker next, and who must give one up."""

import asyncio
import itertools
import logging
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from math import inf
from operator import attrgetter
from typing import Any, TypeVar

from games.workers.keeper import Keeper
from games.workers.process import Worker
from games.workers.queued import Busy, Job, Priority, WorkerLost

__all__ = ["MAX_WAITING", "Busy", "Pool", "Priority", "WorkerLost"]

logger = logging.getLogger(__name__)

T = TypeVar("T")

MAX_WAITING = 100
MIN_MILLISECONDS = 10


class Pool:
    """Up to `size` workers. Urgent work interrupts the rest, which then runs again from its start.

    All are started at once. Each retires after `idle_seconds` unused, and returns when needed.
    """

    def __init__(
        self, size: int, environment: dict[str, str] | None = None, idle_seconds: float = inf
    ) -> None:
        self.size = size
        self._environment, self._idle_seconds = environment or {}, idle_seconds
        self._keepers: list[Keeper] = []
        self._waiting: list[Job] = []
        self._numbers = itertools.count()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._has_warmed = self._is_dispatch_due = False

    @property
    def workers(self) -> list[Worker]:
        return [keeper.worker for keeper in self._keepers if keeper.worker]

    @property
    def ready(self) -> int:
        """How many workers have warmed up."""
        return sum(worker.is_alive for worker in self.workers)

    @property
    def is_warm(self) -> bool:
        """Whether a worker is ready, or has only retired and can be back in a moment."""
        can_return = self._has_warmed and any(not keeper.crashes for keeper in self._keepers)
        return can_return or self.ready > 0

    async def serve(self) -> None:
        """Keep the workers until cancelled."""
        self._loop, warming = asyncio.get_running_loop(), asyncio.Lock()
        self._keepers = [
            Keeper(self._environment, self._idle_seconds, warming, self._changed)
            for _ in range(self.size)
        ]
        try:
            async with asyncio.TaskGroup() as keeping:
                for keeper in self._keepers:
                    keeping.create_task(keeper.serve())
        finally:
            self._loop, self._keepers, self._is_dispatch_due = None, [], False

    def wake(self) -> None:
        """Work is about to come: have one worker ready for it. Any thread may call this."""
        if loop := self._loop:
            loop.call_soon_threadsafe(self._wake_one)

    async def run(
        self,
        priority: Priority,
        milliseconds: int,
        function: Callable[..., T],
        *args: Any,
        least: int = MIN_MILLISECONDS,
    ) -> T:
        """`function(*args, milliseconds=…)` in a worker. It must be importable without Django.

        Under load, all but background work is given less time than it asked for, down to `least`.
        Live work is never refused: a match has only one turn at a time.
        """
        if priority != Priority.LIVE and self._count_waiting()[priority] >= MAX_WAITING:
            logger.info("Refusing %s work: the queue is full", priority.name.lower())
            raise Busy
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        job = Job(priority, next(self._numbers), function, args, milliseconds, least, result)
        self._changed(job)
        try:
            return await result
        finally:
            with suppress(ValueError):
                self._waiting.remove(job)

    def _count_waiting(self) -> Counter[Priority]:
        return Counter(job.priority for job in self._waiting)

    def _wake_one(self) -> None:
        if self._keepers:
            min(self._keepers, key=lambda it: (not it.is_ready, it.is_retired)).wake()

    def _changed(self, job: Job | None) -> None:
        if job and not job.result.done():
            self._waiting.append(job)
        self._has_warmed |= self.ready > 0
        if self._loop and not self._is_dispatch_due:
            self._is_dispatch_due = True
            self._loop.call_soon(self._dispatch)

    def _dispatch(self) -> None:
        self._is_dispatch_due = False
        taken = Counter(keeper.job.priority for keeper in self._keepers if keeper.job)
        # Always the first that is free, so that its table stays warm and the others can retire.
        free = [keeper for keeper in self._keepers if keeper.is_ready and not keeper.job]
        for job in sorted(self._waiting, key=attrgetter("place")):
            if job.priority != Priority.LIVE and taken[job.priority] >= max(1, self.size - 1):
                continue
            if not free:
                self._make_room(job)
                return
            self._waiting.remove(job)
            taken[job.priority] += 1
            free.pop(0).give(job, self._time_for(job))

    def _make_room(self, job: Job) -> None:
        if all(keeper.is_ready or keeper.is_retired or keeper.crashes for keeper in self._keepers):
            for keeper in [keeper for keeper in self._keepers if keeper.is_retired][:1]:
                keeper.wake()
        running = {it.job.place: it for it in self._keepers if it.job}
        if running and max(running)[0] > job.priority:
            running[max(running)].interrupt()

    def _time_for(self, job: Job) -> int:
        if job.priority == Priority.BACKGROUND:
            return job.milliseconds
        rivals = sum(other.priority <= job.priority for other in self._waiting)
        return max(job.least_milliseconds, job.milliseconds // (1 + rivals))
