"""One place in the pool: it starts a worker, feeds it, retires it and replaces it."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic

from games.workers.process import Worker
from games.workers.queued import Interrupted, Job, WorkerLost

logger = logging.getLogger(__name__)

# A worker that is this late with an answer is taken to have hung.
GRACE_SECONDS = 3.0
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.5, 60.0
INTERRUPT_EVERY_SECONDS = 0.05


def pause_after(crashes: int) -> float:
    return float(min(FIRST_PAUSE_SECONDS * 2 ** min(crashes - 1, 20), LONGEST_PAUSE_SECONDS))


class Keeper:
    """`worker` is set while one is warm. `changed` is told of that, and of each job put down."""

    def __init__(
        self,
        environment: dict[str, str],
        idle_seconds: float,
        warming: asyncio.Lock,
        changed: Callable[[Job | None], None],
    ) -> None:
        self.worker: Worker | None = None
        self.job: Job | None = None
        self.is_retired = self.is_interrupting = False
        self.crashes = 0
        self._environment, self._idle_seconds = environment, idle_seconds
        self._warming, self._changed = warming, changed
        self._called = asyncio.Event()
        self._needed_at = monotonic()
        self._milliseconds = 0

    @property
    def is_ready(self) -> bool:
        return self.worker is not None and self.worker.is_alive

    def wake(self) -> None:
        """Start a worker if the last one retired, and otherwise put off its retirement."""
        self.is_retired, self._needed_at = False, monotonic()
        self._called.set()

    def give(self, job: Job, milliseconds: int) -> None:
        self.job, self._milliseconds = job, milliseconds
        self.wake()

    def interrupt(self) -> None:
        if self.job and not self.is_interrupting:
            self.is_interrupting = True
            self._signal(self.job)

    async def serve(self) -> None:
        while True:
            while self.is_retired:
                self._called.clear()
                await self._called.wait()
            started = monotonic()
            try:
                await self._live()
            except (EOFError, OSError) as error:
                self.crashes = 1 + self.crashes * (monotonic() - started < LONGEST_PAUSE_SECONDS)
                pause = pause_after(self.crashes)
                logger.warning("Replacing an engine worker in %.1f s: %r", pause, error)
                await asyncio.sleep(pause)
            else:
                self.is_retired, self.crashes = True, 0
                self._changed(None)

    async def _live(self) -> None:
        """Returns once the worker has been idle for long enough."""
        worker = None
        try:
            async with self._warming:  # the first compiles; the others read its cache
                worker = Worker(self._environment)
                await worker.warmed()
            self.worker, self._needed_at = worker, monotonic()
            self._changed(None)
            while self.job or (left := self._needed_at + self._idle_seconds - monotonic()) > 0:
                if not worker.is_alive:
                    raise EOFError("the worker died while idle")
                if self.job:
                    await self._do(worker, self.job)
                    continue
                self._called.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._called.wait(), min(left, 1))
        finally:
            if worker:
                worker.kill()
            self.worker = None
            self._put_down()

    async def _do(self, worker: Worker, job: Job) -> None:
        call = worker.call(partial(job.function, milliseconds=self._milliseconds), job.args)
        try:
            late = 1.5 * self._milliseconds / 1000 + GRACE_SECONDS
            returned, value = await asyncio.wait_for(call, late)
        except BaseException:
            job.settle(False, WorkerLost())
            raise
        if returned or not isinstance(value, Interrupted):
            job.settle(returned, value)
        self.crashes, self._needed_at = 0, monotonic()
        self._put_down()

    def _put_down(self) -> None:
        job, self.job, self.is_interrupting = self.job, None, False
        self._changed(job)

    def _signal(self, job: Job) -> None:
        # Repeated, because a signal that overtakes its call does nothing.
        if self.job is job and self.is_interrupting and self.worker:
            self.worker.interrupt()
            asyncio.get_running_loop().call_later(INTERRUPT_EVERY_SECONDS, self._signal, job)
