"""python -m benchmarks.site.faults: play many matches while servers, workers and sockets die.

Two site processes share one PostgreSQL and one Redis; `--sqlite` uses one process and neither.
"""

import argparse
import asyncio
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from benchmarks.site.banks import GAME_CLOCK, Timed, charges
from benchmarks.site.stubborn import CLOCK_SECONDS, Ledger, Match
from tests.support.processes import ROOT, Postgres, Redis, Site, frozen

# For some of each eight tables.
VARIANTS: dict[int, dict[str, Any]] = {
    1: {"seats": 4, "rounds_to_win": 1},
    2: {"clock": GAME_CLOCK},
    5: {"clock": GAME_CLOCK, "seats": 3, "rounds_to_win": 1},
    6: {"clock": GAME_CLOCK},
}
# As in `games.services.outages`: how long one silent server of several stops the clocks, and the
# longest that it takes to notice: its own stall, and one of the server that looks.
PAGES_LEAVE_SECONDS, UNNOTICED_SECONDS = 10, 4


def freeze(pid: int) -> None:
    """For longer than a player's clock."""
    with frozen(pid):
        time.sleep(CLOCK_SECONDS + 1)


class Trial:
    def __init__(self, stack: ExitStack, seed: int, sqlite: bool) -> None:
        self.rng = Random(seed)
        self.faults: dict[str, Callable[[], None]] = {
            "server killed": lambda: self.rng.choice(self.sites).restart(),
            "long outage": self.stop_everything,
            "workers killed": self.kill_workers,
            "sockets cut": self.cut_sockets,
        }
        later: dict[str, Callable[[], None]] = {
            "server frozen": lambda: freeze(self.rng.choice(self.sites).process.pid)
        }
        variables: dict[str, Any] = {"DOUBLECROSS_LIMIT_FACTOR": "100", "SECRET_KEY": "a trial"}
        if not sqlite:
            postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            variables |= {"DATABASE_URL": postgres.url(), "REDIS_URL": redis.url}
            self.faults |= {"PostgreSQL crashed": postgres.restart, "Redis killed": redis.restart}
            later["PostgreSQL frozen"] = lambda: freeze(postgres.process.pid)
        self.faults |= later | {"clock stepped": self.step_clock}
        self.clock_file = Path(stack.enter_context(TemporaryDirectory()), "offset")
        self.clock_file.write_text("+0")
        variables |= {"CLOCK_FILE": str(self.clock_file), "PYTHONPATH": str(ROOT)}
        variables["program"] = [sys.executable, "-m", "benchmarks.site.stepped"]
        self.sites = [stack.enter_context(Site(**variables)) for _ in range(1 if sqlite else 2)]
        self.ledger = Ledger()
        self.outages: list[tuple[float, float]] = []
        self.seed = seed

    def stop_everything(self) -> None:
        """For longer than a player's clock, so that every running deadline passes."""
        for site in self.sites:
            site.kill()
        began = time.monotonic()
        time.sleep(CLOCK_SECONDS + 1)
        self.outages.append((began, time.monotonic()))
        for site in self.sites:
            site.start()

    def step_clock(self) -> None:
        offsets = {"+0", "+3600", "-3600"} - {self.clock_file.read_text()}
        draft = self.clock_file.with_name("draft")
        draft.write_text(self.rng.choice(sorted(offsets)))
        draft.replace(self.clock_file)

    def kill_workers(self) -> None:
        for worker in self.rng.choice(self.sites).workers():
            with suppress(psutil.NoSuchProcess):
                worker.kill()

    def cut_sockets(self) -> None:
        for socket in list(self.ledger.sockets):
            self.loop.call_soon_threadsafe(socket.transport.abort)

    async def run(self, fault_count: int, match_count: int) -> list[str]:
        self.loop, calm = asyncio.get_running_loop(), asyncio.Event()

        async def keep_playing(table: int) -> None:
            rng = Random(f"{self.seed}/{table}")
            while not calm.is_set():
                match = Match(self.sites, self.ledger, rng)
                if table % 8 == 4:
                    await match.play_tournament()
                else:
                    await match.play(table % 4 == 3, VARIANTS.get(table % 8))

        tables = asyncio.gather(*map(keep_playing, range(match_count)))
        kinds = list(self.faults)
        # Each kind once, then at random. The slow ones are rarer.
        weights = [
            0.2 if kind == "long outage" else 0.5 if "frozen" in kind else 1 for kind in kinds
        ]
        plan = (kinds + self.rng.choices(kinds, weights, k=fault_count))[:fault_count]
        for kind in plan:
            before = len(self.ledger.acknowledged)
            async with asyncio.timeout(120):  # each fault lands on live play
                while (
                    len(self.ledger.acknowledged) < before + 2 * match_count and not tables.done()
                ):
                    await asyncio.sleep(self.rng.uniform(0.2, 1))
            lines = len(self.ledger.acknowledged)
            print(f"{time.time():.0f}: {kind}, after {lines} lines", file=sys.stderr)
            began = time.monotonic()
            await asyncio.to_thread(self.faults[kind])
            self.note_outage(kind, began)
        calm.set()
        await asyncio.wait_for(tables, 300)

        print(f"Faults: {dict(Counter(plan))}")
        print(
            f"{len(self.ledger.codes)} matches, {len(self.ledger.acknowledged)} lines acknowledged."
        )
        return self.verdict()

    def note_outage(self, kind: str, began: float) -> None:
        if kind in ("PostgreSQL crashed", "PostgreSQL frozen"):
            self.outages.append((began, time.monotonic()))
        elif kind in ("server killed", "server frozen"):
            longest = PAGES_LEAVE_SECONDS if len(self.sites) > 1 else float("inf")
            self.outages.append((began, min(time.monotonic(), began + longest)))

    def verdict(self) -> list[str]:
        dump = self.sites[0].manage("shell", "-v0", "-c", DUMP, check=True).stdout
        stored = [row.split() for row in dump.splitlines()]
        lines = Counter((code, int(n), int(ply), int(line)) for code, n, ply, line, *_ in stored)
        problems = list(self.ledger.problems)
        problems += [
            f"stored {lines[k]} times: {k}" for k in self.ledger.acknowledged if lines[k] != 1
        ]
        problems += [f"drawn by the clock: {row}" for row in stored if row[-1] == "True"]
        problems += self.overcharges(stored)
        audit = self.sites[0].manage("audit")
        return problems + ([audit.stdout + audit.stderr] if audit.returncode else [])

    def overcharges(self, stored: list[list[str]]) -> list[str]:
        timed = [
            Timed(code, int(number), int(ply), int(seat), int(left))
            for code, number, ply, _line, seat, left, _automatic in stored
            if left != "None"
        ]
        found = list(charges(timed, self.ledger, self.outages))
        hit = [it for it in found if it.outage]
        worst = max((it.excess for it in hit), default=0)
        print(f"{len(found)} lines on game clocks, {len(hit)} across an outage.", end=" ")
        print(f"The most that one paid of it was {worst:.1f} s.")
        return [f"charged for an outage: {it}" for it in found if it.excess > UNNOTICED_SECONDS]


DUMP = """
columns = "round__match__code", "round__number", "ply", "number", "seat", "time_left", "automatic"
for row in Line.objects.order_by("round", "ply").values_list(*columns):
    print(*row)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--matches", type=int, default=20, help="in play at any moment")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sqlite", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        trial = Trial(stack, options.seed, options.sqlite)
        try:
            problems = asyncio.run(trial.run(options.faults, options.matches))
        except Exception:
            print(*(site.log[-6000:] for site in trial.sites), sep="\n", file=sys.stderr)
            raise
    print(
        *problems or ["No line lost, doubled, drawn by the clock or overcharged. Audit clean."],
        sep="\n",
    )
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
