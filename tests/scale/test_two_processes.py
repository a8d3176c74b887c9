"""Two site processes on one PostgreSQL and one Redis."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from games.rules import Board, Position
from games.runtime import limits
from tests.support.clients import ApiPlayer, pair
from tests.support.processes import Site, until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def sites(postgres, redis):
    shared = {
        "DATABASE_URL": postgres.new_database("two"),
        "REDIS_URL": redis.url,
        "SECRET_KEY": "shared",
    }
    one, other = Site(**shared), Site(**shared)
    with ThreadPoolExecutor() as threads:  # both migrate an empty database at once
        list(threads.map(Site.start, (one, other)))
    yield one, other
    audit = one.manage("audit")
    logs = one.log + other.log
    for site in (one, other):
        site.__exit__()
    assert (audit.returncode, "Traceback" in logs) == (0, False), audit.stdout + logs


def test_opponents_on_different_processes_see_each_other_and_each_line(sites):
    code, host, guest = pair(*sites)
    with host.socket(code) as first:
        with guest.socket(code) as second:
            first.expect('data-here="01"')
            assert 'data-here="01"' in second.table or second.expect('data-here="01"')
            for ply, (mover, watcher) in enumerate([(first, second), (second, first)] * 2):
                mover.send({"round": 1, "ply": ply, "line": ply})
                assert 'id="table"' not in watcher.expect_line(ply)
        first.expect('data-here="0"')


def test_each_deadline_gives_one_timeout(sites):
    matches = [pair(*sites, turn_seconds=1) for _ in range(5)]
    for code, host, _ in matches:
        until(lambda code=code, host=host: host.match(code)["status"] == "abandoned")
    script = f"""
from itertools import pairwise
for code in {[code for code, *_ in matches]}:
    times = Line.objects.filter(round__match__code=code).order_by("ply").values_list("drawn_at")
    print(*[(later - earlier).total_seconds() for (earlier,), (later,) in pairwise(times)])"""
    gaps = [float(gap) for gap in sites[0].manage("shell", "-v0", "-c", script).stdout.split()]
    assert (len(gaps), min(gaps) >= 1) == (25, True)


def test_the_computer_moves_once_for_each_turn(sites):
    player = ApiPlayer(sites[0])
    code = player.create("computer")
    for turn in range(1, 6):
        player.draw(
            code,
            Position.after(Board(6, 6), player.match(code)["round"]["lines"]).undrawn[-turn * 9],
        )
        until(lambda: player.match(code)["round"]["turn"] == 0)
    round_ = player.match(code)["round"]
    assert len(round_["lines"]) == 10 + round_["boxes"][1]


def test_each_player_is_paired_once(sites):
    players = [ApiPlayer(sites[number % 2]) for number in range(12)]
    with ThreadPoolExecutor(12) as threads:
        codes = list(threads.map(lambda player: player.create("quick"), players))
    assert [codes.count(code) for code in codes] == [2] * 12


def test_a_rate_limit_is_shared(sites):
    def attempt(number):
        body = {"username": "nobody", "password": "wrong"}
        return sites[number % 2].post("/api/v1/tokens", json=body).status_code

    allowed = limits.SIGN_INS_FOR_NAME.count
    assert [attempt(number) for number in range(allowed + 2)] == [401] * allowed + [429] * 2


def test_a_line_stands_and_arrives_while_redis_is_away(sites, redis):
    code, host, guest = pair(*sites)
    with guest.socket(code) as watcher:
        redis.kill()
        try:
            host.draw(code, 0)
            watcher.expect_line(0)
        finally:
            redis.start()
        guest.draw(code, 1)
        host.draw(code, 2)
        watcher.expect_line(2)


def test_open_sockets_play_on_after_postgresql_crashes(sites, postgres):
    code, host, guest = pair(*sites)
    with ThreadPoolExecutor(10) as threads:  # leaves idle connections in the pool, to die
        list(threads.map(host.match, [code] * 100))
    with host.socket(code) as first, guest.socket(code) as second:
        postgres.restart()
        first.send({"round": 1, "ply": 0, "line": 0})
        second.expect_line(0)
