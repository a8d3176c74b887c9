"""Daily backups, metrics and pruning."""

import os
import subprocess
import sys
import time
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Standing
from games.operations import daily_backups, leftovers
from games.operations.audit import differences
from games.operations.backups import BackupError
from games.services.cleanup import clean_up
from tests.operations.restoring import restored
from tests.support import play
from tests.support.processes import ROOT, Site, until


@pytest.fixture
def earlier(tmp_path):
    (tmp_path / "backups").mkdir()
    for day in range(1, 9):
        (tmp_path / f"backups/2020-01-0{day}.backup").touch()
    return tmp_path


@pytest.mark.slow
def test_a_daily_backup_restores_and_the_oldest_go(site, settings, monkeypatch, earlier):
    settings.DATA_DIR = earlier
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "config.settings")
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{site.folder}/data/doublecross.sqlite3")
    daily_backups.run_command()
    *old, newest = daily_backups.kept()
    assert [path.name[:10] for path in old] == [f"2020-01-0{day}" for day in range(3, 9)]
    restored(newest)


def test_a_damaged_backup_replaces_no_earlier_one(settings, monkeypatch, earlier):
    settings.DATA_DIR = earlier
    monkeypatch.setattr(daily_backups, "back_up", lambda path: path.write_bytes(b"noise" * 999))
    with pytest.raises(BackupError):
        daily_backups.make()
    assert len(daily_backups.kept()) == 8


KILLED = """
import os, pathlib, sys
from games.operations.leftovers import draft_in
with draft_in(pathlib.Path(sys.argv[1]), sys.argv[2]):
    os._exit(1)
"""


def test_a_killed_backups_folder_goes_with_the_next_but_a_running_ones_stays(tmp_path):
    with leftovers.draft_in(tmp_path, ".backup-") as running:
        subprocess.run([sys.executable, "-c", KILLED, tmp_path, ".backup-"], cwd=ROOT)
        assert len(list(tmp_path.iterdir())) == 2
        with leftovers.draft_in(tmp_path, ".backup-") as later:
            assert set(tmp_path.glob("*/draft")) == {running, later}
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_a_server_clears_away_old_copies_of_its_site():
    site = Site(DOUBLECROSS_BACKUPS="3")
    days_old = {
        "before-restore-20200101-120000-000001.sqlite3": 3.1,
        "before-restore-20200101-120000-000001.sqlite3-wal": 3.1,
        ".restore-killed/draft": 0,
        "backups/.backup-killed/draft": 0,
        "before-restore-20200102-120000-000001.sqlite3": 2.9,
        "before-restore-kept-by-hand.sqlite3": 99,
    }
    paths = [site.folder / "data" / name for name in days_old]
    for path, days in zip(paths, days_old.values(), strict=True):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        os.utime(path, (time.time() - days * 86_400,) * 2)
    with site:
        until(lambda: not any(path.exists() for path in paths[:4]))
        assert all(path.exists() for path in paths[4:])
        assert not any(path.parent.exists() for path in paths[2:4])


def test_metrics_need_the_operators_token(client, settings, ada, bo):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "right"
    assert client.get("/metrics", headers={"Authorization": "Bearer wrong"}).status_code == 401
    play.start(ada, bo)
    text = client.get("/metrics", headers={"Authorization": "Bearer right"}).text
    assert {"doublecross_healthy 1.0", "doublecross_matches_playing 1.0"} <= set(text.splitlines())


def test_past_weeks_and_months_are_pruned_and_the_audit_agrees(ada, bo, monkeypatch):
    play.finished(ada, bo)
    clean_up(timezone.now())
    assert len(set(Standing.objects.values_list("period"))) == 3
    later = timezone.now() + timedelta(days=40)
    monkeypatch.setattr(timezone, "now", lambda: later)
    clean_up(later)
    assert set(Standing.objects.values_list("period", flat=True)) == {"all"}
    assert list(differences()) == []
