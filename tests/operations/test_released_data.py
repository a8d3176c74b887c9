"""What a released version stored must open, whole, in this one."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.operations.restoring import restored
from tests.support.clients import ApiPlayer
from tests.support.play import PASSWORD, SEAT_0_WINS, SEAT_1_WINS, TIE
from tests.support.processes import ROOT

pytestmark = pytest.mark.slow

BACKUP = ROOT / "tests/data/release-1.0.backup"
FINISHED, IN_PLAY, CLUB_NIGHT = "p2gchnv9", "4bhp9tym", "grjcqr69"
COUNT_ROWS = """
import json
from django.apps import apps
print(json.dumps({model._meta.db_table: model.objects.count() for model in apps.get_models()}))
"""


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request):
    if request.param == "sqlite":
        return restored(BACKUP)
    url = request.getfixturevalue("postgres").new_database("released")
    return restored(BACKUP, DATABASE_URL=url)


def test_the_first_releases_site_opens_whole_and_plays_on(site):
    counts = json.loads(site.manage("shell", "-v0", "-c", COUNT_ROWS, check=True).stdout)
    with closing(sqlite3.connect(f"{BACKUP.as_uri()}?immutable=1", uri=True)) as released:
        for table in (name for name in counts if name.startswith("games_")):
            if released.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone():
                assert released.execute(f"SELECT count(*) FROM {table}").fetchone() == (
                    counts[table],
                )
    with site:
        ada = ApiPlayer(
            site, ApiPlayer(site).post("tokens", username="Ada", password=PASSWORD)["token"]
        )
        past = {match["id"]: match for match in ada.http.get("history").json()["matches"]}
        rounds = [round_["lines"] for round_ in past[FINISHED]["rounds"]]
        assert rounds == [SEAT_0_WINS, TIE, SEAT_1_WINS, SEAT_0_WINS]
        assert ada.http.get("account").json()["rating"] == 1742
        rows = ada.http.get("leaderboard").json()["rows"]
        assert {row["name"]: row["points"] for row in rows} == {"Ada": 2, "Bo": 1, "Зоя": 1}
        assert ada.match(IN_PLAY)["round"]["automatic"] == [2]
        assert ada.post(f"matches/{IN_PLAY}/resign", scope="round")["points"] == [0, 1]
        assert "Every line is proved" in ada.http.get(f"{site.url}/m/{FINISHED}/review/").text
        assert "Tuesday club" in ada.http.get(f"{site.url}/club/{CLUB_NIGHT}/").text
