"""How much importing 1,000 games slows a live move: `python -m benchmarks.imports`."""

import io
import statistics
import time
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import httpx

from games.records import Record, RoundRecord, write
from games.rules import Board
from tests.support.processes import Site, until

GAMES, MOVES = 1_000, 150


def zip_of_games(board: Board) -> bytes:
    packed, count = io.BytesIO(), board.line_count
    with ZipFile(packed, "w", ZIP_DEFLATED) as files:
        for seed in range(GAMES):
            round_ = RoundRecord(tuple(Random(seed).sample(range(count), count)))
            files.writestr(f"{seed}.txt", write(Record(board, rounds=(round_,))))
    return packed.getvalue()


def move_times(http: httpx.Client) -> list[float]:
    bearer = {"Authorization": f"Bearer {http.post('/api/v1/guests').json()['token']}"}
    options, times = {"mode": "local", "rows": 9, "cols": 9}, []
    match = http.post("/api/v1/matches", json=options, headers=bearer).json()["id"]
    for ply in range(MOVES):
        begun = time.perf_counter()
        move = {"round": 1, "ply": ply, "line": ply}
        http.post(f"/api/v1/matches/{match}/lines", json=move, headers=bearer).raise_for_status()
        times.append(1000 * (time.perf_counter() - begun))
        time.sleep(0.05)
    return times


def main() -> None:
    packed = zip_of_games(Board(6, 6))
    with Site() as site, site.client() as http:
        until(site.engines_ready, 600, "the engine to warm up")
        idle = move_times(http)
        http.get("/import/")
        begun, token = time.perf_counter(), {"X-CSRFToken": http.cookies["csrftoken"]}
        report = http.post("/import/", files={"file": packed}, headers=token).headers["Location"]
        busy = move_times(http)
        while "Done:" not in http.get(report).text:
            time.sleep(1)
        print(f"{GAMES} games took {time.perf_counter() - begun:.0f} s")
    for name, cut in (("median", 9), ("95th percentile", 18)):
        before, during = (statistics.quantiles(times, n=20)[cut] for times in (idle, busy))
        print(f"A move's {name}: {before:.0f} ms, then {during:.0f} ms ({during / before:.1f}×)")


if __name__ == "__main__":
    main()
