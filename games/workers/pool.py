import asyncio
import itertools
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from typing import Any, TypeVar

from games.workers.process import Worker

logger = logging.getLogger(__name__)

T = TypeVar("T")

MAX_WAITING = 100
MIN_MILLISECONDS = 10
# A worker that is this late with an answer is taken to have hung.
GRACE_SECONDS = 3.0


class Priority(IntEnum):
    LIVE = 0
    INTERACTIVE = 1
    BACKGROUND = 2


class Busy(Exception):
    """Too much work is waiting."""


class WorkerLost(Exception):
    """The worker hung or died. It is being replaced."""


@dataclass(order=True)
class _Job:
    priority: Priority
    number: int
    function: Callable[..., Any] = field(compare=False)
    args: tuple[Any, ...] = field(compare=False)
    milliseconds: int = field(compare=False)
    result: asyncio.Future[Any] = field(compare=False)


class Pool:
    """A fixed number of workers. One is always kept from background work, for live games."""

    def __init__(self, size: int, environment: dict[str, str] | None = None) -> None:
        self.size = size
        self.workers: list[Worker] = []
        self._environment = environment or {}
        self._waiting: list[_Job] = []
        self._running: list[_Job] = []
        self._numbers = itertools.count()
        self._changed = asyncio.Event()
        self._warming = asyncio.Lock()

    @property
    def ready(self) -> int:
        """How many workers have warmed up."""
        return sum(worker.is_alive for worker in self.workers)

    @property
    def is_warm(self) -> bool:
        return self.ready > 0

    async def serve(self) -> None:
        """Keep the workers running until cancelled."""
        await asyncio.gather(*(self._keep_one() for _ in range(self.size)))

    async def run(
        self, priority: Priority, milliseconds: int, function: Callable[..., T], *args: Any
    ) -> T:
        """`function(*args, milliseconds=…)` in a worker. It must be importable without Django.

        Under load, all but background work is given less time than it asked for.
        """
        if sum(job.priority == priority for job in self._waiting) >= MAX_WAITING:
            raise Busy
        result = asyncio.get_running_loop().create_future()
        job = _Job(priority, next(self._numbers), function, args, milliseconds, result)
        self._waiting.append(job)
        self._changed.set()
        try:
            return await result
        finally:
            with suppress(ValueError):
                self._waiting.remove(job)

    async def _keep_one(self) -> None:
        while True:
            worker = None
            try:
                async with self._warming:  # the first compiles; the others read its cache
                    worker = Worker(self._environment)
                    await worker.warmed()
                self.workers.append(worker)
                while True:
                    await self._do(worker, await self._next_job(worker))
            except (EOFError, OSError) as error:
                logger.warning("Replacing an engine worker: %r", error)
            finally:
                if worker:
                    worker.kill()
                    self.workers = [other for other in self.workers if other is not worker]
            await asyncio.sleep(0.5)

    async def _next_job(self, worker: Worker) -> _Job:
        while worker.is_alive:
            job = min(self._waiting, default=None)
            others = sum(other.priority != Priority.LIVE for other in self._running)
            background = sum(other.priority == Priority.BACKGROUND for other in self._running)
            taken = {Priority.LIVE: 0, Priority.INTERACTIVE: others - background}
            if job and taken.get(job.priority, others) < max(1, self.size - 1):
                self._waiting.remove(job)
                return job
            self._changed.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), 1)
        raise EOFError("the worker died while idle")

    async def _do(self, worker: Worker, job: _Job) -> None:
        milliseconds = job.milliseconds
        if job.priority != Priority.BACKGROUND:
            rivals = sum(other.priority <= job.priority for other in self._waiting)
            milliseconds = max(MIN_MILLISECONDS, milliseconds // (1 + rivals))
        self._running.append(job)
        returned, value = False, WorkerLost()
        try:
            call = worker.call(partial(job.function, milliseconds=milliseconds), job.args)
            returned, value = await asyncio.wait_for(
                call, 1.5 * milliseconds / 1000 + GRACE_SECONDS
            )
        finally:
            self._running.remove(job)
            self._changed.set()
            if not job.result.done():
                (job.result.set_result if returned else job.result.set_exception)(value)
