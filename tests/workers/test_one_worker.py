import asyncio
import sys

import pytest

from games.workers import Pool, Priority
from games.workers.keeper import LONGEST_PAUSE_SECONDS, pause_after
from tests.workers import calls


async def until(condition):
    while not condition():
        await asyncio.sleep(0.02)


def with_pool(pool, test):
    async def served():
        serving = asyncio.create_task(pool.serve())
        try:
            return await asyncio.wait_for(test(), 600)
        finally:
            serving.cancel()

    return asyncio.run(served())


def test_urgent_work_interrupts_a_review_which_then_finishes(tmp_path):
    pool, starts, gate = Pool(1), tmp_path / "starts", tmp_path / "open"
    starts.touch()

    async def test():
        work = pool.run(Priority.BACKGROUND, 600_000, calls.note_and_wait_for, starts, gate)
        review = asyncio.create_task(work)
        for count, priority in enumerate((Priority.LIVE, Priority.INTERACTIVE), 1):
            await until(lambda count=count: len(starts.read_text()) == count)
            (worker,) = pool.workers
            assert await pool.run(priority, 60_000, calls.time_given) == 60_000
            assert pool.workers == [worker]
            assert not review.done()
        gate.touch()
        assert await review == "done"

    with_pool(pool, test)


def test_an_idle_worker_retires_and_returns_when_woken_or_given_work():
    pool = Pool(1, idle_seconds=0.3)

    async def test():
        assert not pool.is_warm
        await until(lambda: pool.ready)
        (first,) = pool.workers
        await until(lambda: not pool.ready)
        assert pool.is_warm
        assert not first.is_alive
        await asyncio.to_thread(pool.wake)
        await until(lambda: pool.ready)
        await until(lambda: not pool.ready)
        assert await pool.run(Priority.BACKGROUND, 60_000, calls.time_given) == 60_000

    with_pool(pool, test)


def test_a_worker_that_cannot_start_is_tried_less_and_less_often(monkeypatch, caplog):
    monkeypatch.setattr(sys, "executable", "/bin/false")
    monkeypatch.setattr("games.workers.keeper.FIRST_PAUSE_SECONDS", 0.01)
    pool = Pool(1)
    with_pool(pool, lambda: until(lambda: len(caplog.records) >= 4))
    assert [record.args[0] for record in caplog.records[:4]] == pytest.approx(
        [0.01, 0.02, 0.04, 0.08]
    )
    assert not pool.is_warm
    assert pause_after(5000) == LONGEST_PAUSE_SECONDS
