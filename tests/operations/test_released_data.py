"""What a released version stored must open, whole, in this one."""

import json
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from tests.operations.restoring import restored
from tests.support.clients import ApiPlayer, submit
from tests.support.play import PASSWORD, SEAT_0_WINS, SEAT_1_WINS, TIE
from tests.support.processes import ROOT, Site

pytestmark = pytest.mark.slow

BACKUP = ROOT / "tests/data/release-1.0.backup"
FINISHED, IN_PLAY, CLUB_NIGHT = "p2gchnv9", "4bhp9tym", "grjcqr69"
CHECK_NICK = "from games.services import names; names.check_username('Nick')"
COUNT_ROWS = """
import json
from django.apps import apps
models = apps.get_models(include_auto_created=True)
print(json.dumps({model._meta.db_table: model._base_manager.count() for model in models}))
"""


@pytest.fixture(params=["sqlite", "postgresql"])
def restore(request):
    """Restores a backup, and checks that each of its tables has all its rows."""

    def restore_whole(backup):
        variables = {}
        if request.param == "postgresql":
            name = "released" + re.sub(r"\D", "", backup.name)
            variables["DATABASE_URL"] = request.getfixturevalue("postgres").new_database(name)
        site = restored(backup, **variables)
        counts = json.loads(site.manage("shell", "-v0", "-c", COUNT_ROWS, check=True).stdout)
        with closing(sqlite3.connect(f"{backup.as_uri()}?immutable=1", uri=True)) as released:
            tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE 'games%'"
            stored = {
                table: released.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
                for (table,) in released.execute(tables).fetchall()
            }
        # A table may have moved to a feature's app, whose name it then bears.
        by_model = {table.partition("_")[2]: count for table, count in counts.items()}
        by_model["clubnight"] = counts["tournaments_tournament"]
        assert {table: by_model[table.partition("_")[2]] for table in stored} == stored
        return site

    return restore_whole


def signed_in(site, name):
    return ApiPlayer(
        site, ApiPlayer(site).post("tokens", username=name, password=PASSWORD)["token"]
    )


def test_the_first_releases_site_opens_whole_and_plays_on(restore):
    with restore(BACKUP) as site:
        ada = signed_in(site, "Ada")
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


def test_so_does_that_of_release_1_1(restore):
    with restore(BACKUP.with_name("release-1.1.backup")) as site:
        ada = signed_in(site, "Ada")
        past = ada.http.get("history").json()["matches"]
        modes = Counter(match["mode"] for match in past)
        assert modes == {"private": 3, "tournament": 3, "imported": 2}

        (blitz,) = (match["round"] for match in past if match["clock"])
        assert (len(blitz["given"]), len(blitz["lines"]), len(blitz["time_left"])) == (8, 16, 2)
        (four,) = (match for match in past if match["seats"] == 4)
        assert (four["round"]["lines"], four["round"]["out"]) == ([0, 1, 4, 5, 6], [2])
        assert signed_in(site, "Bo").draw(four["id"], 8)["round"]["turn"] == 3

        with site.client(follow_redirects=True) as browser:
            submit(browser, "/accounts/login/", username="Ada", password=PASSWORD)
            assert "Year 7" in browser.get("/classes/").text
            assert "Winter knockout" in browser.get("/players/Ada/").text


def test_names_that_release_1_1_stored_wrongly_are_put_right(restore, tmp_path):
    backup = shutil.copyfile(BACKUP.with_name("release-1.1.backup"), tmp_path / "1.1.1.backup")
    long = "ffi" * 11
    with closing(sqlite3.connect(backup)) as stored, stored:
        rename = "UPDATE games_user SET username = ?1, name_key = ?1 WHERE username = ?2"
        stored.executemany(rename, [(long, "Ada"), (long + "x", "Bo")])
        stored.execute("UPDATE games_removedname SET name = 'Niϲk', look = 'nlok'")
        for copy in ("entrant SET name", "report SET name", "staffaction SET player"):
            stored.execute(f"UPDATE games_{copy} = ?", [long])
    with restore(backup) as site:
        players = [signed_in(site, name) for name in (long, long + "x")]
        names = {player.http.get("account").json()["name"] for player in players}
        assert names == {long[:30], long[:29] + "2"}
        assert "have removed that name" in site.manage("shell", "-c", CHECK_NICK).stderr


def test_a_site_of_release_1_1_upgrades_in_place():
    site = Site()
    (data := site.folder / "data").mkdir()
    shutil.copyfile(BACKUP.with_name("release-1.1.backup"), data / "doublecross.sqlite3")
    with site:
        assert len(signed_in(site, "Ada").http.get("history").json()["matches"]) == 8
        assert site.manage("audit").returncode == 0
