"""SQLite lets one connection write at a time. No checkpoint may run beside that one, or another."""

import re
import sqlite3
from contextlib import closing

import pytest

from tests.support.clients import ApiPlayer
from tests.support.processes import ROOT, Site, until

LIMIT = 4 * 1024 * 1024
# Outside any service, as Django's own writes are. It is twice what makes SQLite checkpoint.
WRITE = f"""
from django.db import connection
from django.utils import timezone
Session("big", "x" * {2 * LIMIT}, timezone.now() + timezone.timedelta(days=1)).save()
User.objects.update(last_login=timezone.now())
"""
WATCHED_CHECKPOINT = """
import sqlite3
from games.operations.database import checkpoint

connect = sqlite3.connect

def watched(path):
    def try_to_write(statement):
        try:
            connect(path, timeout=0).execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            print(f"{statement}: {error}")
    (made := connect(path)).set_trace_callback(try_to_write)
    return made

sqlite3.connect = watched
checkpoint()
"""


@pytest.mark.slow
def test_nothing_checkpoints_unasked_and_nothing_can_write_during_a_checkpoint():
    with Site() as site:
        site.kill()
        path = site.folder / "data/doublecross.sqlite3"
        with closing(sqlite3.connect(path)) as other:
            other.execute("SELECT * FROM games_user").fetchall()
            before = path.stat().st_size
            site.manage("shell", "-c", f"{WRITE}connection.close()", check=True)
            for command in (["backup", "copy"], ["audit"], ["doctor"], ["migrate"]):
                site.manage(*command, check=True)
            assert path.stat().st_size == before
            told = site.manage("shell", "-v0", "-c", WATCHED_CHECKPOINT, check=True).stdout
            assert told == "PRAGMA wal_checkpoint(PASSIVE): database is locked\n"
            assert path.stat().st_size > 2 * LIMIT


@pytest.mark.slow
def test_a_server_keeps_the_log_small_whoever_wrote_it():
    with Site() as site:
        path, player = site.folder / "data/doublecross.sqlite3", ApiPlayer(site)
        site.manage("shell", "-c", WRITE, check=True)
        until(lambda: path.stat().st_size > 2 * LIMIT)
        log = path.with_name(f"{path.name}-wal")
        until(lambda: player.create("local") and log.stat().st_size <= LIMIT)


def test_only_these_files_open_sqlite_past_the_settings():
    """Such a connection would checkpoint as it commits. None of these writes to the site's file."""
    sources = [*ROOT.glob("games/**/*.py"), *ROOT.glob("config/*.py")]
    opening = {
        path.name for path in sources if re.search(r"import sqlite3|from sqlite3", path.read_text())
    }
    assert opening == {"backups.py", "database.py", "health.py"}
