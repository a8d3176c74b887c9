"""Whatever freezes, the site recovers or refuses."""

import resource
import sqlite3
import zlib
from contextlib import closing

import psycopg
import pytest

from config.postgres import SiteConnection
from tests.support.clients import ApiPlayer, pair
from tests.support.play import SEAT_0_WINS
from tests.support.poolers import PgBouncer
from tests.support.processes import LONG_PATIENCE, PATIENCE, Site, frozen, until

pytestmark = pytest.mark.slow


def health(site):
    return site.get("/healthz")


def test_a_site_works_behind_pgbouncer_in_transaction_mode(postgres):
    if not PgBouncer.program:
        pytest.skip("PgBouncer is not installed")
    postgres.new_database("pooled")
    with PgBouncer(postgres) as pooler, Site(DATABASE_URL=pooler.url("pooled")) as site:
        code, *players = pair(site, rows=2, cols=2)
        for line in SEAT_0_WINS:
            players[players[0].match(code)["round"]["turn"]].draw(code, line)
        assert players[0].match(code)["points"] == [1, 0]
        assert site.manage("audit", timeout=LONG_PATIENCE).returncode == 0
        assert "Traceback" not in site.log


def test_a_server_frozen_with_the_pulses_lock_loses_it_and_a_frozen_database_is_refused(postgres):
    url, key = postgres.new_database("frozen"), zlib.crc32(b"pulse")
    with Site(DATABASE_URL=url) as site, psycopg.connect(url, autocommit=True) as other:
        code, host, _guest = pair(site, turn_seconds=60)
        # Hold the lock until the server waits for it. It then gets it while frozen.
        other.execute("SELECT pg_advisory_lock(%s)", [key])
        waiting = (
            "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND objid = %s AND NOT granted"
        )
        until(lambda: other.execute(waiting, [key]).fetchone())
        with frozen(site.process.pid):
            other.execute("SELECT pg_advisory_unlock(%s)", [key])
            until(
                lambda: other.execute("SELECT pg_try_advisory_xact_lock(%s)", [key]).fetchone()[0]
            )
        until(lambda: health(site).is_success)

        with frozen(postgres.process.pid):
            move = {"round": 1, "ply": 0, "line": 0}
            refused = host.http.post(f"matches/{code}/lines", json=move, timeout=PATIENCE)
            assert (refused.status_code, refused.json()["error"]) == (503, "unavailable")
        until(lambda: host.http.post(f"matches/{code}/lines", json=move).is_success)
        assert "The database failed" in site.log


def test_a_transaction_ended_for_standing_still_is_an_outage_not_a_bug(postgres, monkeypatch):
    monkeypatch.setattr(SiteConnection, "has_deadlines", True)
    with (
        SiteConnection.connect(postgres.url(), autocommit=True) as session,
        psycopg.connect(postgres.url(), autocommit=True) as other,
    ):
        pid = session.info.backend_pid
        session.execute("SET idle_in_transaction_session_timeout = 1; BEGIN")
        alive = "SELECT 1 FROM pg_stat_activity WHERE pid = %s"
        until(lambda: not other.execute(alive, [pid]).fetchone())
        with pytest.raises(psycopg.OperationalError):
            session.execute("SELECT 1")


def test_health_fails_on_a_full_disk_and_on_a_damaged_table():
    with Site() as site:
        player = ApiPlayer(site)
        _, most = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (1, most))
        assert player.http.post("matches", json={"mode": "local"}).status_code == 503
        assert (health(site).status_code, health(site).json()["detail"]) == (
            503,
            "The disk is full.",
        )
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (most, most))
        until(lambda: health(site).is_success)

        path = site.folder / "data/doublecross.sqlite3"
        with closing(sqlite3.connect(path, timeout=PATIENCE)) as db:
            until(lambda: db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0] == 0)
            where = (
                "SELECT rootpage - 1, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
            )
            page, size = db.execute(where, ["games_line"]).fetchone()
        with open(path, "r+b") as file:
            file.seek(page * size)
            file.write(b"\xff" * size)
        assert health(site).status_code == 503
