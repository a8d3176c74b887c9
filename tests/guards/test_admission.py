import asyncio

import pytest

from games.runtime import limits
from games.runtime.admission import admitted, step_aside
from games.runtime.refusals import TooFast


async def flood(count, entered, gate, waits=False):
    async def request():
        async with admitted("flooder"):
            entered.append(1)
            if waits:
                step_aside()
            await gate.wait()

    tasks = [asyncio.create_task(request()) for _ in range(count)]
    await asyncio.sleep(0)
    return tasks


def test_a_flood_waits_behind_itself_and_is_refused_past_the_limit():
    async def scene():
        entered, gate = [], asyncio.Event()
        tasks = await flood(limits.UNANSWERED_REQUESTS, entered, gate)
        async with admitted("someone else"):
            assert len(entered) == limits.REQUESTS_AT_ONCE
        with pytest.raises(TooFast):
            async with admitted("flooder"):
                pass
        gate.set()
        await asyncio.gather(*tasks)
        assert len(entered) == limits.UNANSWERED_REQUESTS

    asyncio.run(scene())


def test_waiting_for_the_engine_frees_a_place_and_only_one():
    async def scene():
        waiting, working, answered, done = [], [], asyncio.Event(), asyncio.Event()
        asking = await flood(30, waiting, answered, waits=True)
        others = await flood(30, working, done)
        answered.set()
        await asyncio.gather(*asking)
        assert (len(waiting), len(working)) == (30, limits.REQUESTS_AT_ONCE)
        done.set()
        await asyncio.gather(*others)

    asyncio.run(scene())
