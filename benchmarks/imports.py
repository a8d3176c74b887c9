"""How much importing 1,000 games slows a live move: `python -m benchmarks.imports`."""

import statistics
import time

import httpx

from games.rules import Board
from tests.records import samples
from tests.support.clients import ApiPlayer
from tests.support.processes import Site, until

GAMES, MOVES = 1_000, 150


def move_times(player: ApiPlayer) -> list[float]:
    match, times = player.post("matches", mode="local", rows=9, cols=9)["id"], []
    for ply in range(MOVES):
        begun = time.perf_counter()
        player.post(f"matches/{match}/lines", round=1, ply=ply, line=ply)
        times.append(1000 * (time.perf_counter() - begun))
        time.sleep(0.05)
    return times


def main() -> None:
    games = (samples.native(samples.random_game(Board(6, 6), seed)) for seed in range(GAMES))
    packed = samples.zipped({f"{number}.txt": text for number, text in enumerate(games)})
    with Site() as site, httpx.Client(base_url=site.url, trust_env=False, timeout=60) as http:
        until(site.engines_ready, 600, "the engine to warm up")
        player = ApiPlayer(site)
        idle = move_times(player)
        http.get("/import/")
        begun, token = time.perf_counter(), {"X-CSRFToken": http.cookies["csrftoken"]}
        report = http.post("/import/", files={"file": packed}, headers=token).headers["Location"]
        busy = move_times(player)
        while "Done:" not in http.get(report).text:
            time.sleep(1)
        print(f"{GAMES} games took {time.perf_counter() - begun:.0f} s")
    for name, cut in (("median", 9), ("95th percentile", 18)):
        before, during = (statistics.quantiles(times, n=20)[cut] for times in (idle, busy))
        print(f"A move's {name}: {before:.0f} ms, then {during:.0f} ms ({during / before:.1f}×)")


if __name__ == "__main__":
    main()
