"""python -m benchmarks.site.pages: a match's weight, and lists as the site grows tenfold."""

import re
import sqlite3
import statistics
import time
from contextlib import closing
from random import Random
from typing import Any

import httpx
from playwright.sync_api import sync_playwright

from tests.support.processes import Site, chromium

ROUNDS_A_MATCH = 4
ROUNDS_A_USER = 50
# The measured player is in one match of every hundred, so their history grows tenfold too.
REGULARS_SHARE = 100
PATHS = (
    "/",
    "/leaderboard/",
    "/leaderboard/ratings/",
    "/history/",
    "/history/?result=won",
    "/players/Regular/",
    "/players/Other/",
    "/players/?name=zq",
)
PASSWORD = "a long enough password"

PLAY_ONE_MATCH = f"""
from random import Random
from games.services import endings, lines, rooms
from games.services.options import Options
users = [User.objects.create_user(name, password={PASSWORD!r}) for name in ("Regular", "Other")]
code = rooms.open_room(users[0], Options(rated=True, listed=True, rounds_to_win=5)).match.code
rooms.join(code, users[1])
for number in range(1, {ROUNDS_A_MATCH} + 1):
    state = endings.next_round(code, users[0].pk)
    for ply, line in enumerate(Random(number).sample(range(84), 84)):
        state = lines.draw(code, users[state.round.turn].pk, number, ply, line)
endings.resign_match(code, users[1].pk)
"""


def fill(site: Site, rounds: int) -> None:
    """Copies of one real match among many users. These pages never read the table of lines."""
    site.manage("shell", "-c", PLAY_ONE_MATCH, check=True)
    rng, users, matches = Random(1), rounds // ROUNDS_A_USER, rounds // ROUNDS_A_MATCH
    site.kill()
    with closing(sqlite3.connect(site.folder / "data" / "doublecross.sqlite3")) as db, db:

        def copy(table: str, where: str, columns: str, rows: Any) -> None:
            names = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            kept = ", ".join(f'"{n}"' for n in names if n not in ["id", *columns.split(", ")])
            db.execute(f"CREATE TEMP TABLE model AS SELECT * FROM {table} WHERE {where}")
            blanks = re.sub(r"\w+", "?", columns)
            db.executemany(
                f"INSERT INTO {table} ({columns}, {kept}) SELECT {blanks}, {kept} FROM model", rows
            )
            db.execute("DROP TABLE model")

        others, copies = range(3, users + 1), range(2, matches + 1)
        people = ((n, f"p{n}", f"p{n}", rng.gauss(1500, 200), 5) for n in others)
        copy("games_user", "id = 2", "id, username, name_key, rating, rated_opponents", people)
        copy(
            "games_standing",
            "user_id = 2",
            "user_id, points",
            ((n, rng.randrange(60)) for n in others),
        )
        copy("games_match", "id = 1", "id, code", ((n, f"m{n}") for n in copies))
        copy("games_round", "match_id = 1", "match_id", ((n,) for n in copies))
        firsts = ((n, 1 if n % REGULARS_SHARE == 0 else rng.choice(others[::2])) for n in copies)
        copy("games_seat", "id = 1", "match_id, user_id", firsts)
        copy(
            "games_seat",
            "id = 2",
            "match_id, user_id",
            ((n, rng.choice(others[1::2])) for n in copies),
        )
    site.start()


def signed_in(site: Site) -> httpx.Client:
    client = httpx.Client(base_url=site.url, trust_env=False)
    client.get("/accounts/login/")
    form = {"username": "Regular", "password": PASSWORD}
    client.post(
        "/accounts/login/", data=form | {"csrfmiddlewaretoken": client.cookies["csrftoken"]}
    )
    return client


def lists() -> None:
    with Site() as small, Site() as large:
        fill(small, 100_000)
        fill(large, 1_000_000)
        clients = signed_in(small), signed_in(large)
        for path in PATHS:
            times: tuple[list[float], list[float]] = [], []
            for _ in range(60):
                for client, samples in zip(clients, times, strict=True):
                    began = time.perf_counter()
                    client.get(path).raise_for_status()
                    samples.append(1000 * (time.perf_counter() - began))
            few, many = map(statistics.median, times)
            print(f"{path}: {few:.1f} ms, then {many:.1f} ms, {many / few:.2f}×.")


def first_visit() -> None:
    with Site() as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(playwright))
        player, visitor = browser.new_page(), browser.new_page()
        player.goto(site.url)
        player.get_by_role("button", name="Play the computer").click()
        player.wait_for_url("**/m/*/")
        requests: list[Any] = []
        visitor.on("requestfinished", lambda request: requests.append(request))
        visitor.goto(player.url, wait_until="networkidle")
        sizes = [request.sizes() for request in requests]
        total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
        print(f"A first visit to a match: {total / 1000:.0f} KB in {len(sizes)} requests.")


if __name__ == "__main__":
    first_visit()
    lists()
