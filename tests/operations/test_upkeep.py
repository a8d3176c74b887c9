"""Daily backups, metrics and pruning."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Standing
from games.operations import daily_backups
from games.operations.audit import differences
from games.operations.backups import BackupError
from games.services.cleanup import clean_up
from tests.operations.restoring import restored
from tests.support import play


@pytest.fixture
def earlier(tmp_path):
    (tmp_path / "backups").mkdir()
    for day in range(1, 9):
        (tmp_path / f"backups/2020-01-0{day}.backup").touch()
    return tmp_path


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
