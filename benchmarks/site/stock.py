"""python -m benchmarks.site.stock [pages] [prepared] [postgres] [bodies] [collector] [switching]

Each compares the site with a copy in which one part is put back to the stock way.
"""

import argparse
import asyncio
import re
import socket
import statistics
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

import psutil

from benchmarks.site.crowd import Crowd, crowd_at
from benchmarks.site.load import cpu_per_line
from config.server import allow_many_sockets
from tests.support.processes import ROOT, Postgres, Process, Site

Side = tuple[Site, Crowd]
TURNS = 6
BODY_BYTES = 200_000_000


@asynccontextmanager
async def sides(
    variant: str, matches: int, postgres: Postgres | None = None
) -> AsyncIterator[list[Side]]:
    """Ours, then the stock one. Every client shares one address, so the limits are lifted."""
    async with AsyncExitStack() as running:
        both: list[Side] = []
        for name in ("", variant):
            site = Site(
                program=[sys.executable, "-m", "benchmarks.site.variants"],
                VARIANT=name,
                PYTHONPATH=str(ROOT),
                DOUBLECROSS_LIMIT_FACTOR="1000",
                DOUBLECROSS_WORKERS="1",
                DATABASE_URL=postgres.new_database(f"{variant}_{len(both)}") if postgres else "",
            )
            running.enter_context(site)
            (site.folder / "log").write_text("")  # of the collections at start-up
            crowd = await running.enter_async_context(crowd_at(site.port))
            await crowd.seat(matches)
            both.append((site, crowd))
        yield both


async def compare(what: str, both: list[Side], measure: Callable[..., Awaitable[float]]) -> None:
    """The sides take turns, so that a noisy spell of the machine hits both."""
    report(what, [[await measure(*side) for side in both] for _ in range(TURNS)])


def report(what: str, pairs: list[list[float]]) -> None:
    ours, stock = map(statistics.median, zip(*pairs, strict=True))
    ratios = sorted(pair[0] / pair[1] for pair in pairs)
    spread = f"turns: {ratios[0]:.2f} to {ratios[-1]:.2f}"
    print(f"{what}: {ours:.2f} against {stock:.2f}, {ours / stock:.2f}× ({spread}).", flush=True)


def cpu_seconds(server: Process) -> float:
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


async def pages() -> None:
    async def cost(path: str, site: Site, crowd: Crowd) -> float:
        assert crowd.http is not None
        address, before = site.url + path.format(crowd.tables[0].code), cpu_seconds(site)
        for _ in range(100):
            (await crowd.http.get(address)).raise_for_status()
        return 1000 * (cpu_seconds(site) - before) / 100

    async with sides("handler", 1) as both:
        for path in ("/api/v1/matches/{}", "/m/{}/", "/leaderboard/", "/"):
            await compare(f"CPU for {path}, ms", both, partial(cost, path))


async def prepared() -> None:
    async with sides("querysets", 50) as both:
        await compare("CPU for a line, ms", both, partial(cpu_per_line, lines_each=10, every=0.3))


async def postgres() -> None:
    def database_seconds() -> float:
        parent = psutil.Process(database.process.pid)
        return sum(sum(process.cpu_times()[:4]) for process in [parent, *parent.children()])

    async def whole_cost(site: Site, crowd: Crowd) -> float:
        before = cpu_seconds(site) + database_seconds()
        lines = len(await crowd.play(10, 0.3))
        return 1000 * (cpu_seconds(site) + database_seconds() - before) / lines

    with Postgres() as database:
        async with sides("plain_connection", 50, database) as both:
            await compare("CPU for a line, with PostgreSQL's, ms", both, whole_cost)


async def bodies() -> None:
    async def memory(site: Site, _crowd: Crowd) -> float:
        head = b"POST /play/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % BODY_BYTES
        process = psutil.Process(site.process.pid)

        def post() -> None:
            with socket.create_connection(("127.0.0.1", site.port)) as it, suppress(OSError):
                it.sendall(head + bytes(BODY_BYTES))
                it.recv(1)

        posting, peak = asyncio.create_task(asyncio.to_thread(post)), 0
        while not posting.done():
            peak = max(peak, process.memory_info().rss)
            await asyncio.sleep(0.005)
        return peak / 1e6

    async with sides("unbounded", 0) as both:
        await compare("Memory while a 200 MB body arrives, MB", both, memory)


async def collector() -> None:
    """Full collections come as a site fills up, so each turn needs new sites."""
    runs = []
    for _ in range(3):
        async with sides("usual_collector", 200) as both:
            for _site, crowd in both:
                await crowd.play(5, 1)
            logs = [re.findall(r"collection (\S+)", site.log) for site, _crowd in both]
            runs.append([[1000 * float(pause) for pause in log] for log in logs])
    report("CPU in garbage collections, ms", [list(map(sum, run)) for run in runs])
    report("The longest of them, ms", [list(map(max, run)) for run in runs])


async def switching() -> None:
    """The one part that is timed by the clock, so it needs a quiet machine."""

    async def delay(site: Site, crowd: Crowd) -> float:
        async def browse() -> None:
            while crowd.http:
                await crowd.http.get(f"{site.url}/analysis/?size=12x12")

        readers = [asyncio.create_task(browse()) for _ in range(2)]
        latencies = await crowd.play(10, 0.5)
        for reader in readers:
            reader.cancel()
        return 1000 * statistics.median(latencies)

    async with sides("usual_interval", 10) as both:
        await compare("A line's median delay beside heavy pages, ms", both, delay)


PARTS = {part.__name__: part for part in (pages, prepared, postgres, bodies, collector, switching)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", type=PARTS.__getitem__)
    allow_many_sockets()
    for part in parser.parse_args().parts or PARTS.values():
        asyncio.run(part())
