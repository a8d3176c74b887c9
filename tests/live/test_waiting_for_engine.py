"""A site with one worker, which retires quickly."""

from contextlib import suppress
from random import Random

import psutil
import pytest

from games.engine.levels import LEVELS
from games.engine.play import choose
from games.rules import Board, Position
from games.web.play_form import PlayForm
from tests.live.test_computer import reply
from tests.support.clients import ApiPlayer
from tests.support.processes import LONG_PATIENCE, Site, until

WAITING = ">The engine is warming up<"


@pytest.fixture(scope="module")
def small_site():
    with Site(DOUBLECROSS_WORKERS="1", DOUBLECROSS_IDLE_SECONDS="2") as running:
        yield running


def retire(site):
    until(lambda: not site.workers(), LONG_PATIENCE, "the worker to retire")


def each_worker(site, action):
    count = 0
    for worker in site.workers():
        with suppress(psutil.NoSuchProcess):
            if "games.workers" in worker.cmdline():
                getattr(worker, action)()
                count += 1
    return count


def page(site, code):
    return site.get(f"/m/{code}/").text


@pytest.mark.slow
def test_master_plays_as_only_master_can_from_the_start_of_the_site(small_site):
    """The second player wins 3×3 by six to three. `club` cannot, against perfect play."""
    player, board = ApiPlayer(small_site), Board(3, 3)
    for seed in range(2):
        code, lines = player.create("computer", rows=3, cols=3, level="master"), []
        while not (position := Position.after(board, lines)).is_over:
            line = choose(board, position.drawn, "master", 60_000, Random(seed)).line
            lines = reply(player, code, line)["lines"]
        assert position.winner == 1


@pytest.mark.slow
def test_a_turn_waits_for_a_worker_and_the_page_says_so(small_site):
    player = ApiPlayer(small_site)
    retire(small_site)
    code = player.create("computer", level="master")

    def suspend_workers():
        return each_worker(small_site, "suspend")

    try:
        until(suspend_workers, what="the match to wake a worker")
        player.draw(code, 0)
        until(
            lambda: suspend_workers() and WAITING in page(small_site, code), LONG_PATIENCE, "notice"
        )
        assert player.match(code)["round"]["lines"] == [0]
    finally:
        each_worker(small_site, "resume")
    until(lambda: player.match(code)["round"]["turn"] == 0, LONG_PATIENCE, "the computer's reply")
    assert WAITING not in page(small_site, code)


@pytest.mark.slow
def test_a_weak_rung_wakes_no_worker_but_the_page_of_a_strong_one_does(small_site):
    player = ApiPlayer(small_site)
    strong = player.create("computer", level="champion")
    retire(small_site)
    assert len(reply(player, player.create("computer", level="learner"))["lines"]) == 2
    assert small_site.workers() == []
    page(small_site, strong)
    until(small_site.workers, what="the page to wake a worker")


@pytest.mark.django_db
@pytest.mark.parametrize("level", LEVELS)
def test_the_api_and_the_form_take_every_rung(api, as_user, ada, level):
    match = api(ada, "POST matches", mode="computer", level=level).json()
    assert match["players"][1]["level"] == level
    assert as_user(ada).get(f"/m/{match['id']}/").status_code == 200
    assert level in dict(PlayForm.base_fields["level"].choices)


def test_a_hint_says_when_it_is_not_masters(api, as_user, ada):
    code = api(ada, "POST matches", mode="computer").json()["id"]
    assert "this hint is from Club" in as_user(ada).post(f"/m/{code}/hint/").text
