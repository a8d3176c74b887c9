"""python -m benchmarks.site.load [cpu] [shared] [thousand] [busy] [spectators] [flood]

`peer` compares a line's cost with that in the checkout that DOUBLECROSS_PEER names.
`thousand` plays as many matches as DOUBLECROSS_MATCHES says.
"""

import argparse
import asyncio
import gc
import os
import statistics
import sys
import time
from collections.abc import Callable, Coroutine
from typing import Any

import httpx
import psutil

from benchmarks.site.crowd import Crowd, crowd_at
from benchmarks.site.relay import LeanRelay, Relay, RelayServer
from config.server import allow_many_sockets
from games.rules import Board, Position
from tests.support.processes import Postgres, Process, Redis, Site, until

LINES_A_SECOND = 1000 / 3
MATCHES = int(os.environ.get("DOUBLECROSS_MATCHES", 1000))
COMPUTER_MATCHES = 10
SIGN_INS_A_SECOND = 2
FLOOD_CONNECTIONS = 100
ACCOUNT = {"username": "benchmark", "password": "a long enough password"}


class WarmSite(Site):
    """Every client shares one address here, so the limits are lifted."""

    def __init__(self, **variables: Any) -> None:
        super().__init__(DOUBLECROSS_LIMIT_FACTOR="1000", **variables)

    def start(self) -> None:
        super().start()
        until(lambda: self.engines_ready() == 2, 600, "the engine")


async def cpu_per_line(server: Process, crowd: Crowd, lines_each: int, every: float) -> float:
    """Milliseconds of the server process's CPU, user and system, on all its threads."""
    gc.collect()
    gc.freeze()  # the load generator's own pauses are not the server's
    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    lines = len(await crowd.play(lines_each, every))
    return 1000 * (sum(process.cpu_times()[:2]) - before) / lines


async def ordinary_lines(server: Process, matches: int) -> tuple[float, int]:
    """CPU for a line, and the largest fragment, at the same total rate for any size of crowd."""
    with server:
        async with crowd_at(server.port, isinstance(server, RelayServer)) as crowd:
            await crowd.seat(matches)
            cost = await cpu_per_line(server, crowd, 8000 // matches, matches / LINES_A_SECOND)
            return cost, max(table.largest_fragment for table in crowd.tables)


async def cpu() -> None:
    few, size = await ordinary_lines(WarmSite(), 100)
    print(f"CPU for a line, 100 matches: {few:.2f} ms. Largest fragment: {size} bytes.")
    for consumer in (Relay, LeanRelay):
        relay, _ = await ordinary_lines(RelayServer(consumer), 100)
        print(f"{consumer.__name__}: {relay:.2f} ms. The site costs {few / relay:.1f}× that.")
    many, _ = await ordinary_lines(WarmSite(), 1000)
    print(f"CPU for a line, 1,000 matches: {many:.2f} ms, {many / few:.2f}× that at 100.")


async def peer() -> None:
    """Both sites run at once, so that a noisy spell of the machine hits both."""
    theirs = WarmSite(program=[sys.executable, f"{os.environ['DOUBLECROSS_PEER']}/manage.py"])
    with WarmSite() as ours, theirs:
        async with crowd_at(ours.port) as one, crowd_at(theirs.port) as other:
            crowds = {ours: one, theirs: other}
            for crowd in crowds.values():
                await crowd.seat(100)
            processes = [psutil.Process(site.process.pid) for site in crowds]
            resting = await asyncio.gather(
                *(asyncio.to_thread(it.cpu_percent, 15) for it in processes)
            )
            costs = await asyncio.gather(*(cpu_per_line(*it, 80, 0.6) for it in crowds.items()))
            sizes = [max(t.largest_fragment for t in it.tables) for it in crowds.values()]
    print("CPU for a line: {:.2f} ms, against the peer's {:.2f} ms.".format(*costs))
    print("With no lines: {:.1f}% of a core, against the peer's {:.1f}%.".format(*resting))
    print("Largest fragment: {} bytes, against the peer's {}.".format(*sizes))


async def shared() -> None:
    """What a line costs each part of a site that can scale out."""

    def seconds(server: Process) -> float:
        parent = psutil.Process(server.process.pid)
        return sum(sum(process.cpu_times()[:4]) for process in [parent, *parent.children()])

    with (
        Postgres() as postgres,
        Redis() as redis,
        WarmSite(DATABASE_URL=postgres.url(), REDIS_URL=redis.url) as site,
    ):
        async with crowd_at(site.port) as crowd:
            await crowd.seat(100)
            before = {server: seconds(server) for server in (site, postgres, redis)}
            latencies = await crowd.play(50, 0.6)
            costs = [1000 * (seconds(it) - then) / len(latencies) for it, then in before.items()]
    print("CPU for a line: site {:.2f} ms, PostgreSQL {:.2f} ms, Redis {:.2f} ms.".format(*costs))
    print(f"On PostgreSQL and Redis: {summary(latencies)}.")


async def thousand() -> None:
    with WarmSite() as site:
        async with crowd_at(site.port) as crowd:
            await crowd.seat(MATCHES)
            await crowd.scatter()
            gc.freeze()
            process = psutil.Process(site.process.pid)
            process.cpu_percent()
            psutil.cpu_times_percent()
            latencies = await crowd.play(20, 3)
            stolen = getattr(psutil.cpu_times_percent(), "steal", 0)
            print(
                f"{MATCHES:,} matches: {summary(latencies)}; "
                f"{process.cpu_percent():.0f}% of a core; "
                f"{process.memory_info().rss / 1e6:.0f} MB; "
                f"{await crowd.lost_lines()} matches lost a line. "
                f"Other virtual machines took {stolen:.0f}% of the time."
            )


async def busy() -> None:
    with WarmSite() as site:
        script = f"User.objects.create_user(**{ACCOUNT})"
        site.manage("shell", "-c", script, check=True)
        async with crowd_at(site.port) as crowd:
            await crowd.seat(500)
            await crowd.scatter()
            gc.freeze()
            quiet, loaded = [], []
            for _ in range(3):  # interleaved, so that a noisy spell of the machine hits both
                quiet += await crowd.play(7, 3)
                noise = [_play_master(crowd) for _ in range(COMPUTER_MATCHES)] + [_sign_in(crowd)]
                tasks = [asyncio.create_task(job) for job in noise]
                loaded += await crowd.play(7, 3)
                if failed := [task for task in tasks if task.done()]:
                    failed[0].result()
                for task in tasks:
                    task.cancel()
                await asyncio.sleep(5)
    print(f"500 matches, quiet: {summary(quiet)}.")
    print(f"With the computer and sign-ins: {summary(loaded)}, {p99(loaded) / p99(quiet):.2f}×.")


async def spectators() -> None:
    costs = {}
    for count in (50, 500):
        with WarmSite() as site:
            async with crowd_at(site.port) as crowd:
                await crowd.seat(1, spectators=count)
                costs[count] = await cpu_per_line(site, crowd, 80, 0.2) / (count + 2)
        print(f"CPU for each watcher, {count} spectators: {1000 * costs[count]:.0f} µs.")
    print(f"500 against 50: {costs[500] / costs[50]:.2f}×.")


async def flood() -> None:
    """One address asks for a heavy page as fast as it can, while others play and browse."""
    with WarmSite() as site:
        elsewhere = httpx.AsyncHTTPTransport(local_address="127.0.0.2")
        async with (
            crowd_at(site.port) as crowd,
            httpx.AsyncClient(transport=elsewhere, trust_env=False, timeout=None) as flooder,
        ):

            async def hammer() -> None:
                while True:
                    await flooder.get(f"{site.url}/analysis/?size=12x12")

            await crowd.seat(100)
            for connections in (0, FLOOD_CONNECTIONS):
                tasks = [asyncio.create_task(hammer()) for _ in range(connections)]
                lines, pages = await asyncio.gather(crowd.play(7, 3), _browse(crowd, site.url))
                print(f"{connections} flooding: {summary(lines)}; home page {pages:.0f} ms.")
                for task in tasks:
                    task.cancel()


async def _browse(crowd: Crowd, address: str) -> float:
    """The median time for a page, in milliseconds."""
    assert crowd.http is not None
    times = []
    for _ in range(20):
        await asyncio.sleep(1)
        began = time.perf_counter()
        (await crowd.http.get(address)).raise_for_status()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


async def _play_master(crowd: Crowd) -> None:
    assert crowd.http is not None
    token = (await crowd.call("guests"))["token"]
    code = (await crowd.call("matches", token, mode="computer", level="master"))["id"]
    while True:
        await asyncio.sleep(1)
        round_ = (await crowd.http.get(f"matches/{code}")).json()["round"]
        if round_["turn"] == 0:
            line = Position.after(Board(6, 6), round_["lines"]).undrawn[0]
            move = {"round": 1, "ply": len(round_["lines"]), "line": line}
            await crowd.call(f"matches/{code}/lines", token, **move)


async def _sign_in(crowd: Crowd) -> None:
    while True:
        await asyncio.gather(crowd.call("tokens", **ACCOUNT), asyncio.sleep(1 / SIGN_INS_A_SECOND))


def p99(latencies: list[float]) -> float:
    return 1000 * statistics.quantiles(latencies, n=100)[-1]


def summary(latencies: list[float]) -> str:
    median = 1000 * statistics.median(latencies)
    return f"{len(latencies)} lines, median {median:.1f} ms, p99 {p99(latencies):.1f} ms"


PARTS: dict[str, Callable[[], Coroutine[Any, Any, None]]] = {
    part.__name__: part for part in (cpu, shared, thousand, busy, spectators, flood)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", type=(PARTS | {"peer": peer}).__getitem__)
    allow_many_sockets()
    for part in parser.parse_args().parts or PARTS.values():
        asyncio.run(part())
