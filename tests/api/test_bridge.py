"""`manage.py bridge`, end to end against a running site."""

import subprocess
import sys
from contextlib import contextmanager

import pytest

from games.rules import Board, Position, Start
from tests.support.clients import ApiPlayer
from tests.support.processes import LONG_PATIENCE, PATIENCE, ROOT, Site, clean_environment, until
from tests.support.visitors import Visitor

pytestmark = pytest.mark.slow

MANAGE = [sys.executable, str(ROOT / "manage.py")]
PRACTICE = [*MANAGE, "engine", "--level", "practice"]


def new_bot(site):
    owner = Visitor(site).sign_up("bot")
    bot = owner.api()
    bot.post("account/bot")
    return owner.name, bot


@contextmanager
def bridge(address, token, *engine):
    process = subprocess.Popen(
        [*MANAGE, "bridge", "--ms", "20", address, "--", *engine],
        env=clean_environment(DOUBLECROSS_TOKEN=token, no_proxy="127.0.0.1"),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    with process:
        try:
            yield process
        finally:
            process.kill()


def play_on(person, code, until_ply=None):
    """Draw the first free line at each turn. True at the match's end, or that far into a round."""
    match = person.match(code)
    if match["status"] != "playing":
        return match["status"] == "finished"
    round_ = match["round"]
    if until_ply and len(round_["lines"]) >= until_ply:
        return True
    if round_["status"] == "finished":
        person.post(f"matches/{code}/rounds")
    elif round_["turn"] == match["you"]:
        board = Board(match["rows"], match["cols"])
        person.draw(code, Position.after(board, round_["lines"], Start(match["start"])).undrawn[0])
    return False


def test_the_bridge_accepts_and_plays_a_whole_match_across_a_restart():
    with Site() as site:
        (name, bot), person = new_bot(site), ApiPlayer(site)
        with bridge(site.url, bot.token, *PRACTICE) as process:
            assert process.stdout.readline() == f"Online as {name}.\n"
            options = {"rows": 3, "cols": 3, "rounds_to_win": 2, "turn_seconds": None}
            code = person.post("challenges", opponent=name, start="swedish", **options)["id"]
            until(lambda: play_on(person, code, until_ply=4))
            site.restart()
            until(lambda: play_on(person, code), LONG_PATIENCE)
            match = person.match(code)
            result = "Won" if match["winner"] == 1 else "Lost"
            assert f"{result} {code}.\n" in iter(process.stdout.readline, "")
        assert (match["players"][1]["bot"], max(match["points"])) == (True, 2)
        assert "Traceback" not in site.log


def test_two_bridges_play_each_other_unattended(site):
    (_name, one), (name, other) = new_bot(site), new_bot(site)
    code = one.post("challenges", opponent=name, rows=3, cols=3, rounds_to_win=2, rated=True)["id"]
    with bridge(site.url, one.token, *PRACTICE), bridge(site.url, other.token, *PRACTICE):
        until(lambda: one.match(code)["status"] == "finished")
    assert one.http.get("account").json()["rating"] in (1500 - 242, 1500 + 242)


@pytest.mark.parametrize(
    ("token", "engine", "reason"),
    [
        ("", PRACTICE, "Set DOUBLECROSS_TOKEN"),
        ("dx_wrong", [sys.executable, "-c", "input(); print(0)"], "does not accept this token"),
        (None, [sys.executable, "-c", "input(); print(0)"], "not a bot account"),
        (None, ["no-such-engine"], "Cannot start no-such-engine"),
        (None, [sys.executable, "-c", ""], "The engine stopped"),
        (None, [sys.executable, "-c", "input(); print('error: no')"], "'error: no'"),
    ],
)
def test_the_bridge_says_why_it_cannot_go_on(site, token, engine, reason):
    with bridge(site.url, ApiPlayer(site).token if token is None else token, *engine) as process:
        output, _ = process.communicate(timeout=PATIENCE)
    assert (process.returncode, reason in output, "Traceback" in output) == (1, True, False)
