"""Reviews of seeded rounds on an idle site: how long they take, and how much they prove.

python -m benchmarks.review [--rounds 30] [--size 6x6] [--seed 1]
"""

import html
import json
import re
import time
from argparse import ArgumentParser
from itertools import cycle, islice
from random import Random
from statistics import median
from typing import NamedTuple

import httpx

from games.engine.play import choose
from games.records import Record, RoundRecord, parse_size, write
from games.rules import Board, Position
from tests.support.clients import is_complete
from tests.support.processes import Site, until

PAIRS = [("beginner", "practice"), ("practice", "club"), ("club", "club")]
WANTED_LINES = 48


class Result(NamedTuple):
    seconds: float
    proved_lines: int
    turning_point: str


def play(board: Board, levels: tuple[str, str], rng: Random) -> Position:
    position = Position.opening(board)
    while not position.is_over:
        position = position.draw(choose(board, position.drawn, levels[position.turn], 50, rng).line)
    return position


def review(http: httpx.Client, game: Position) -> Result:
    def post(address: str, **fields: str) -> httpx.Response:
        return http.post(address, data=fields, headers={"X-CSRFToken": http.cookies["csrftoken"]})

    text = write(Record(game.board, rounds=(RoundRecord(game.lines),)))
    address = post("/import/", text=text).headers["Location"].partition("?")[0]
    begun = time.perf_counter()
    post(f"{address}begin/").raise_for_status()
    while not is_complete(page := http.get(f"{address}progress/")):
        time.sleep(0.2)
    seconds = time.perf_counter() - begun

    (said,) = re.findall('id="frames"[^>]*>(.*?)</div>', page.text)
    frames = json.loads(html.unescape(said))
    turning = re.search(r'turning" href="[^"]*" data-ply="(\d+)"', page.text)
    unproved = [int(ply) for ply, frame in frames.items() if frame["certainty"] != "proved"]
    kind = frames[turning[1]]["certainty"] if turning else "none"
    return Result(seconds, game.ply - max(unproved, default=0), kind)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--size", type=parse_size, default=Board(6, 6))
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, results = Random(options.seed), []
    with (
        Site(DOUBLECROSS_LIMIT_FACTOR="100") as site,
        site.client() as http,
    ):
        until(lambda: site.engines_ready() == 2, 600, "the engine to warm up")
        http.get("/import/")
        for levels in islice(cycle(PAIRS), options.rounds):
            results.append(review(http, play(options.size, levels, rng)))
            print("{:8} {:8} {:5.1f} s {:3} lines  {}".format(*levels, *results[-1]), flush=True)

    seconds, lines, kinds = zip(*results, strict=True)
    reached = sum(count >= WANTED_LINES for count in lines)
    print(f"Time: median {median(seconds):.1f} s, longest {max(seconds):.1f} s")
    print(f"Last lines proved: median {median(lines):.0f}, fewest {min(lines)}")
    print(f"Last {WANTED_LINES} proved: {reached} of {len(results)} rounds")
    print("Turning points:", {kind: kinds.count(kind) for kind in sorted(set(kinds))})


if __name__ == "__main__":
    main()
