"""python -m benchmarks.engine.memory: a whole site's memory at its peak, and once idle."""

import argparse
import tempfile
import threading
import time
from contextlib import suppress
from random import Random

import psutil

from games.engine.club import club_line
from games.rules import Board, Position
from tests.support.clients import ApiPlayer, is_complete
from tests.support.processes import Site, until

BOARD = Board(6, 6)
IDLE_SECONDS = 20
PATIENCE = 600


class Gauge(threading.Thread):
    """The proportional set size of a process and its children, in megabytes."""

    def __init__(self, pid: int) -> None:
        super().__init__(daemon=True)
        self.root, self.peak = psutil.Process(pid), 0.0

    def now(self) -> float:
        total = 0
        for process in (self.root, *self.root.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_full_info().pss
        return total / 1e6

    def take_peak(self) -> float:
        peak, self.peak = max(self.peak, self.now()), 0.0
        return peak

    def run(self) -> None:
        with suppress(psutil.NoSuchProcess):
            while True:
                self.peak = max(self.now(), self.peak)
                time.sleep(0.1)


def play_master(site: Site) -> str:
    player, rng = ApiPlayer(site), Random(1)
    code = player.create("computer", level="master", rounds_to_win=1)
    while (round_ := player.match(code)["round"])["status"] == "playing":
        if round_["turn"] == 0:
            player.draw(code, club_line(BOARD, Position.after(BOARD, round_["lines"]).drawn, rng))
        time.sleep(0.1)
    return code


def review(site: Site, code: str) -> None:
    with site.client(f"/m/{code}/review/") as http:
        http.get("").raise_for_status()
        http.post("begin/", headers={"X-CSRFToken": http.cookies["csrftoken"]}).raise_for_status()
        while not is_complete(http.get("progress/")):
            time.sleep(0.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=1)
    workers = parser.parse_args().workers
    with (
        tempfile.TemporaryDirectory() as empty_cache,
        Site(
            NUMBA_CACHE_DIR=empty_cache,
            DOUBLECROSS_WORKERS=str(workers),
            DOUBLECROSS_IDLE_SECONDS=str(IDLE_SECONDS),
            DOUBLECROSS_LIMIT_FACTOR="100",
        ) as site,
    ):
        gauge = Gauge(site.process.pid)
        gauge.start()
        until(lambda: site.engines_ready() == workers, PATIENCE, "the first compile")
        print(f"Peak in the first compile, with {workers} worker(s): {gauge.take_peak():.0f} MB")
        review(site, play_master(site))
        print(f"Peak in a match against master and its review: {gauge.take_peak():.0f} MB")
        until(lambda: not site.workers(), PATIENCE, "the workers to retire")
        print(f"Idle: {gauge.now():.0f} MB")
        begun = time.perf_counter()
        ApiPlayer(site).create("computer", level="master")
        until(site.engines_ready, PATIENCE, "a worker to wake")
        print(f"Awake again in {time.perf_counter() - begun:.1f} s: {gauge.now():.0f} MB")


if __name__ == "__main__":
    main()
