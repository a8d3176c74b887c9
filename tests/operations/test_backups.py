import shutil
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.operations.restoring import restored
from tests.support.clients import ApiPlayer, pair, submit
from tests.support.play import SEAT_0_WINS
from tests.support.processes import Site

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A running site, a backup taken while lines were being drawn, and who was playing."""
    backup = tmp_path_factory.mktemp("backups") / "site.backup"
    with Site() as site, site.client() as browser:
        submit(browser, "/accounts/name/", name="Kim")
        code, host, guest = pair(site, rows=2, cols=2, turn_seconds=None)
        for line in SEAT_0_WINS:
            (host, guest)[host.match(code)["round"]["turn"]].draw(code, line)
        with ThreadPoolExecutor() as threads:
            saving = threads.submit(site.manage, "backup", str(backup))
            while not saving.done():
                local = host.create("local", rows=2, cols=2)
                for line in SEAT_0_WINS:
                    host.draw(local, line)
        assert saving.result().returncode == 0, saving.result().stderr
        yield site, backup, code, host, dict(browser.cookies)


def assert_carries_on(site, original):
    _, _, code, host, cookies = original
    player = ApiPlayer(site, host.token)
    assert player.match(code) == host.match(code)
    player.post(f"matches/{code}/rounds")
    assert player.draw(code, 0)["round"]["lines"] == [0]
    assert "Kim" in site.get(cookies=cookies).text


def test_a_backup_taken_during_play_restores_with_tokens_and_sessions(original):
    assert original[1].stat().st_mode & 0o077 == 0
    with restored(original[1]) as site:
        assert_carries_on(site, original)


def test_a_site_moves_to_postgresql_and_back(original, postgres, tmp_path):
    with restored(original[1], DATABASE_URL=postgres.new_database("moved")) as site:
        assert site.manage("backup", str(tmp_path / "back")).returncode == 0
        assert_carries_on(site, original)
    with restored(tmp_path / "back") as site:
        assert_carries_on(site, original)


def test_a_killed_sites_own_file_restores_with_the_writes_in_its_log(tmp_path):
    with Site() as killed:
        code, host, _ = pair(killed, turn_seconds=None)
        host.draw(code, 0)
        killed.kill()
        for path in (killed.folder / "data").glob("doublecross.sqlite3*"):
            shutil.copy(path, tmp_path)
    (link := tmp_path / "link").symlink_to("doublecross.sqlite3")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with restored(link) as site:
        assert ApiPlayer(site, host.token).match(code)["round"]["lines"] == [0]
        assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
        site.manage("backup", str(tmp_path / "doublecross.sqlite3"), check=True)
        assert not (tmp_path / "doublecross.sqlite3-wal").exists()


def test_restoring_under_a_running_site_is_refused(original):
    site, backup, *_ = original
    assert "The site is running" in site.manage("restore", str(backup)).stderr


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_restoring_under_a_paused_site_is_refused(original, request, database):
    shared = {}
    if database == "postgresql":
        shared["DATABASE_URL"] = request.getfixturevalue("postgres").new_database("paused")
    with Site(**shared) as site:
        site.process.send_signal(signal.SIGSTOP)
        # On PostgreSQL, from another machine's data folder.
        operator = Site(**shared) if shared else site
        assert "The site is running" in operator.manage("restore", str(original[1])).stderr


@pytest.mark.parametrize("broken", [False, True], ids=["whole", "unreadable"])
def test_restoring_keeps_what_the_site_held(original, broken):
    with restored(original[1]) as site:
        site.kill()
        if broken:
            for path in (site.folder / "data").glob("doublecross.sqlite3*"):
                path.write_bytes(b"noise" * 1000)
        assert "What the site held before is in" in site.manage("restore", str(original[1])).stdout
        assert site.manage("audit").returncode == 0


def test_a_file_that_is_no_backup_is_named_as_such(original, tmp_path):
    whole = original[1].read_bytes()
    files = {
        "empty": b"",
        "text": b"hello\n" * 200,
        "cut": whole[: len(whole) // 2],
        "newer": whole,
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    with closing(sqlite3.connect(tmp_path / "newer")) as db, db:
        db.execute(
            "INSERT INTO django_migrations VALUES (999, 'games', '9999_future', '2030-01-01')"
        )
    expected = dict.fromkeys(files, "not a Doublecross backup") | {
        "newer": "Upgrade first",
        "missing": "No such file",
    }
    for name, words in expected.items():
        result = original[0].manage("restore", str(tmp_path / name))
        assert (result.returncode, words in result.stderr, "Traceback" in result.stderr) == (
            1,
            True,
            False,
        ), result.stderr
