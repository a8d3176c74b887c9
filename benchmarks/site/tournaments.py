"""python -m benchmarks.site.tournaments: 200 players wait on their pages, and are then paired."""

import asyncio
import statistics
import time
from contextlib import AsyncExitStack

import httpx
import psutil
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.site.crowd import Table, crowd_at
from tests.support.processes import Site

PLAYERS = 200
WAIT_SECONDS = 15
LOOK_EVERY_SECONDS = 2.5


def submit(browser: httpx.Client, path: str, **fields: object) -> str:
    browser.get("/club/")
    form = fields | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    return browser.post(path, data=form).headers["Location"]


async def wait_for_board(socket: ClientConnection) -> None:
    """What a waiting page does."""

    async def look() -> None:
        while True:
            await socket.send('{"looking":true}')
            await asyncio.sleep(LOOK_EVERY_SECONDS)

    looking = asyncio.create_task(look())
    while "data-board" not in str(await socket.recv()):
        pass
    looking.cancel()
    await socket.close()


async def moves(tables: list[Table], until: asyncio.Future) -> list[float]:
    """Milliseconds from each tap to the opponent's socket, in matches outside the tournament."""
    took = []
    while not until.done():
        table = min(tables, key=lambda table: table.ply)
        took.append(1000 * await table.draw())
        await asyncio.sleep(0.02)
    return took


async def measure(site: Site, label: str, create: str, **start: object) -> None:
    host, server = (
        site.client(),
        psutil.Process(site.process.pid),
    )
    root = submit(host, create).removesuffix("host/")
    async with AsyncExitStack() as stack:
        crowd = await stack.enter_async_context(crowd_at(site.port))
        await crowd.seat(20)
        address, sockets = f"ws://127.0.0.1:{site.port}/ws/t/{root.split('/')[2]}/", []
        with httpx.Client(base_url=f"{site.url}/api/v1/", trust_env=False) as http:
            for number in range(PLAYERS):
                headers = {"Authorization": f"Bearer {http.post('guests').json()['token']}"}
                entry = {"name": f"Player {number}"}
                http.post(f"tournaments/{root.split('/')[2]}/join", json=entry, headers=headers)
                sockets.append(await connect(address, additional_headers=headers, proxy=None))
        paired = asyncio.gather(*map(wait_for_board, sockets))
        await asyncio.sleep(5)
        before, began = sum(server.cpu_times()[:2]), time.monotonic()
        await asyncio.sleep(WAIT_SECONDS)
        share = (sum(server.cpu_times()[:2]) - before) / (time.monotonic() - began)
        quiet = await moves(crowd.tables, asyncio.ensure_future(asyncio.sleep(3)))
        starting = asyncio.create_task(asyncio.to_thread(submit, host, f"{root}start/", **start))
        busy = await moves(crowd.tables, paired)
        await starting
    print(f"{label}: {PLAYERS} waiting players take {share:.0%} of a core.")
    for when, took in (("before", quiet), ("during", busy)):
        median, worst = statistics.median(took), max(took)
        print(f"  {len(took)} moves {when} pairing: median {median:.0f} ms, worst {worst:.0f} ms.")


async def main() -> None:
    with Site(DOUBLECROSS_LIMIT_FACTOR="1000") as site:
        await measure(site, "Club night", "/club/new/", minutes=30)
        await measure(site, "Swiss", "/tournaments/new/")


if __name__ == "__main__":
    asyncio.run(main())
