"""The computer's turns on a running site, through every kind of trouble."""

import re

import pytest

from games.rules import Board, Position
from tests.support.clients import ApiPlayer, MatchSocket
from tests.support.processes import LONG_PATIENCE, Site, until

pytestmark = pytest.mark.slow


def reply(player, code, line=None):
    """Draw a line, and wait until the computer has answered or the round is over."""
    match = player.match(code)
    position = Position.after(Board(match["rows"], match["cols"]), match["round"]["lines"])
    player.draw(code, position.undrawn[0] if line is None else line)
    until(lambda: player.match(code)["round"]["turn"] != 1, LONG_PATIENCE, "the computer's reply")
    return player.match(code)["round"]


@pytest.mark.parametrize(
    "level", ["beginner", "learner", "practice", "club", "expert", "veteran", "master"]
)
def test_each_level_plays_a_round_to_its_end(site, level):
    player = ApiPlayer(site)
    code = player.create("computer", rows=2, cols=2, level=level)
    while reply(player, code)["status"] == "playing":
        pass
    assert sum(player.match(code)["round"]["boxes"]) == 4


@pytest.fixture(scope="module")
def own_site():
    with Site() as running:
        yield running


@pytest.fixture
def warm(own_site):
    player = ApiPlayer(own_site)
    until(lambda: own_site.engines_ready() == 2, LONG_PATIENCE, "the engine to warm up")
    return player, player.create("computer", level="master")


@pytest.mark.parametrize("trouble", ["kill", "suspend"])
def test_the_match_goes_on_when_workers_are_killed_or_hang(own_site, warm, trouble):
    player, code = warm
    workers = own_site.workers()
    player.draw(code, 0)
    for worker in workers:
        getattr(worker, trouble)()
    until(lambda: player.match(code)["round"]["turn"] == 0, LONG_PATIENCE, "the computer's reply")
    assert len(reply(player, code)["lines"]) >= 4
    until(lambda: not all(worker.is_running() for worker in workers), what="a replacement")


def test_the_match_goes_on_when_the_server_is_killed_in_the_computers_turn(own_site, warm):
    player, code = warm
    workers = own_site.workers()
    assert player.draw(code, 0)["round"]["turn"] == 1
    own_site.restart()
    until(lambda: player.match(code)["round"]["turn"] == 0, LONG_PATIENCE, "the computer's reply")
    assert len(player.match(code)["round"]["lines"]) == 2
    until(
        lambda: not any(w.is_running() and w.status() != "zombie" for w in workers),
        what="orphans to end",
    )


def test_the_computers_boxes_are_marked_in_the_watchers_language(site):
    player = ApiPlayer(site)
    code = player.create("computer", rows=2, cols=2, start="swedish")
    with MatchSocket(site, code, {"Accept-Language": "ru"}) as watcher:
        player.draw(code, 2)
        assert re.search('data-owner="1">[А-Я]', watcher.expect('^<button.*data-owner="1"'))
