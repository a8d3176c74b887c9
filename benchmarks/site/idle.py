"""python -m benchmarks.site.idle: what a site writes to disk while nobody plays. Linux only."""

import argparse
import time

import psutil

from games.rules.match import DAY_SECONDS
from tests.support.clients import ApiPlayer, pair
from tests.support.processes import Site, until


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=8)
    minutes = parser.parse_args().minutes
    with Site(DOUBLECROSS_WORKERS="1", DOUBLECROSS_IDLE_SECONDS="1") as site:
        pair(site, turn_seconds=DAY_SECONDS)
        ApiPlayer(site).create()
        # What a worker wrote while compiling is added to the server's count when it ends.
        time.sleep(20)
        until(lambda: not site.workers(), 900, "the worker to retire")
        server = psutil.Process(site.process.pid)
        before = server.io_counters().write_bytes
        time.sleep(60 * minutes)
        written = server.io_counters().write_bytes - before
    print(f"{written / 1e6 * 60 / minutes:.2f} MB an hour")


if __name__ == "__main__":
    main()
