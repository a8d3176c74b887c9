"""The two ways to install, each run from an empty folder outside the checkout."""

import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support.clients import ApiPlayer
from tests.support.play import SEAT_0_WINS
from tests.support.processes import ROOT, Site

PAGES = [
    "/",
    "/learn/",
    "/puzzles/",
    "/analysis/",
    "/leaderboard/",
    "/accounts/login/",
    "/api/v1/docs",
]


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture(params=["wheel", "git"])
def command(request, tmp_path):
    """The package goes into a new environment, which borrows this one's dependencies."""
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT)
        (source,) = tmp_path.glob("*.whl")
    venv.create(home := tmp_path / "venv", symlinks=True)
    (packages,) = home.glob("lib/python*/site-packages")
    Path(packages, "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    run(home / "bin/python", "-m", "pip", "install", "--quiet", source)
    return [str(home / "bin/doublecross")]


@pytest.mark.slow
def test_the_installed_command_serves_a_whole_match_with_its_assets(command):
    site = Site(program=command)
    del site.environment["DOUBLECROSS_DATA"]
    with site, site.client(follow_redirects=True) as browser:
        player = ApiPlayer(site)
        code = player.create("local", rows=2, cols=2, rounds_to_win=1)
        with player.socket(code) as live:
            for ply, line in enumerate(SEAT_0_WINS):
                live.send({"round": 1, "ply": ply, "line": line})
            live.expect("Blue wins the match")
        for path in [*PAGES, "/puzzles/daily/", f"/m/{code}/", f"/m/{code}/replay/"]:
            for asset in set(
                re.findall('"(/static/.+?)"', browser.get(path).raise_for_status().text)
            ):
                browser.get(asset).raise_for_status()
        assert (site.folder / "doublecross-data" / "doublecross.sqlite3").exists()
        assert site.manage("engine", input="1 1 10 0 1 2\n").stdout.startswith("3 ")
