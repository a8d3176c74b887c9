import asyncio

import pytest

from games.workers import Busy, Pool, Priority, WorkerLost
from games.workers.pool import MAX_WAITING
from tests.workers import calls


@pytest.fixture(scope="module")
def run():
    """Runs an async function of one warm pool."""
    with asyncio.Runner() as runner:
        pool = Pool(2)
        serving = runner.get_loop().create_task(pool.serve())

        async def when_warm(test):
            while pool.ready < 2:
                await asyncio.sleep(0.05)
            return await asyncio.wait_for(test(pool), 60)

        yield lambda test: runner.run(when_warm(test))
        serving.cancel()


def test_thinking_time_shrinks_while_others_wait(run):
    async def rush(pool):
        alone = await pool.run(Priority.LIVE, 1000, calls.time_given)
        return alone, await asyncio.gather(
            *(pool.run(Priority.LIVE, 1000, calls.time_given) for _ in range(20))
        )

    alone, together = run(rush)
    assert (alone, together[0], together[-1]) == (1000, 50, 1000)


def test_background_work_leaves_a_worker_for_live_games(run, tmp_path):
    async def crowd(pool):
        starts, gate = tmp_path / "starts", tmp_path / "open"
        starts.touch()
        reviews = asyncio.gather(
            *(
                pool.run(Priority.BACKGROUND, 60_000, calls.note_and_wait_for, starts, gate)
                for _ in range(3)
            )
        )
        while not starts.read_text():
            await asyncio.sleep(0.02)
        answer = await pool.run(Priority.LIVE, 70, calls.time_given)
        gate.touch()
        return answer, await reviews

    assert run(crowd) == (70, ["done"] * 3)


def test_the_queue_is_bounded(run):
    async def flood(pool):
        work = (
            pool.run(Priority.INTERACTIVE, 10, calls.time_given) for _ in range(MAX_WAITING + 5)
        )
        return await asyncio.gather(*work, return_exceptions=True)

    assert sum(isinstance(result, Busy) for result in run(flood)) == 5


@pytest.mark.parametrize(
    ("call", "error"),
    [
        ([calls.fail], ValueError),
        ([calls.die], WorkerLost),
        ([calls.wait_for, "/nowhere"], WorkerLost),
    ],
    ids=["fails", "dies", "hangs"],
)
def test_trouble_reaches_the_caller_and_the_pool_recovers(run, call, error):
    with pytest.raises(error):
        run(lambda pool: pool.run(Priority.LIVE, 10, *call))
    assert run(lambda pool: pool.run(Priority.LIVE, 70, calls.time_given)) == 70
