"""No clock runs during an outage, whichever is handled first: a line, or the outage."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.features.tournaments.services import boards, director, hosting
from games.models import Line, Match, Pulse
from games.queries.state import load
from games.runtime import trouble
from games.services import lines, outages
from games.services.options import Options
from tests.features.tournaments.steps import club_night, in_play, started
from tests.support import play

SECOND = timedelta(seconds=1)


class Site:
    """Servers on a clock that moves only when it is told to. The first is this process."""

    def __init__(self, monkeypatch):
        self.now, self.servers = timezone.now(), [outages.Server()]
        monkeypatch.setattr(timezone, "now", lambda: self.now)
        monkeypatch.setattr(outages, "running", self.servers[0])
        self.run(1)

    def run(self, seconds, servers=None):
        for _ in range(seconds):
            self.now += SECOND
            for server in servers or self.servers:
                outages.beat(server)

    def freeze(self, seconds):
        self.now += seconds * SECOND


@pytest.fixture
def site(db, monkeypatch):
    return Site(monkeypatch)


@pytest.fixture
def code(site, ada, bo):
    """Ada is to move, and has used two seconds of ten."""
    code = play.start(ada, bo, clock_seconds=10)
    play.draw(code, 0, 1)
    site.run(2)
    return code


def banks(code):
    return load(code).clock_at(timezone.now()).banks


@pytest.mark.parametrize("seconds", [3, 8, 60, 7200])
@pytest.mark.parametrize("referee_is_first", [True, False])
@pytest.mark.parametrize("is_read_at_once", [True, False], ids=["database", "server"])
def test_a_line_sent_during_a_freeze_costs_none_of_it(
    site, code, ada, seconds, referee_is_first, is_read_at_once
):
    sent_at = site.now + SECOND
    site.freeze(seconds)
    if referee_is_first:
        outages.beat(site.servers[0])
    lines.draw(code, ada.pk, 1, 2, 2, sent_at if is_read_at_once else site.now)
    site.run(1)
    assert (Line.objects.get(ply=2).time_left, banks(code)) == (8000, (8000, 9000))


def test_a_short_failure_of_the_database_is_given_back_too(site, code, monkeypatch):
    site.freeze(1.5)
    monkeypatch.setattr(trouble.seen, "failures", trouble.seen.failures + 1)
    play.draw(code, 2)
    assert banks(code) == (8000, 10_000)


def test_two_servers_give_one_outage_back_once(site, code):
    site.servers.append(outages.Server())
    outages.beat(site.servers[1])
    site.run(1)
    before = banks(code)
    site.freeze(5)
    for server in site.servers:
        outages.beat(server)
    assert banks(code) == before


def test_one_frozen_server_stops_the_clocks_until_its_pages_have_left_it(site, ada, bo):
    site.servers.append(outages.Server())
    site.run(1)
    code = play.start(ada, bo, clock_seconds=60)
    play.draw(code, 0, 1)
    site.run(5)
    site.run(10, site.servers[:1])
    assert banks(code)[0] == 55_000
    site.run(10, site.servers[:1])
    assert (banks(code)[0], Pulse.objects.count()) == (46_000, 1)


def test_a_server_that_rests_is_not_taken_for_a_frozen_one(site, code):
    outages.beat(outages.Server(up_at=site.now), resting=True)
    site.run(5)
    assert banks(code)[0] == 3000


def test_the_cost_does_not_grow_with_the_slow_matches(site, ada, bo, django_assert_max_num_queries):
    slow = [play.start(ada, bo, turn_seconds=86_400) for _ in range(30)]
    site.run(3)
    site.freeze(4)
    with django_assert_max_num_queries(15):
        outages.beat(site.servers[0])
    assert {load(code).deadline - site.now for code in slow} == {86_397 * SECOND}


def test_a_club_night_goes_on_for_as_long_as_it_was_stopped(site, ada):
    running, over = club_night(ada), club_night(ada)
    for tournament in (running, over):
        director.start(tournament, ada.pk, Options(), minutes=5)
    hosting.end(over, ada.pk)
    site.run(10)
    site.freeze(600)
    outages.caught_up(site.now)
    for tournament in (running, over):
        tournament.refresh_from_db()
    assert (running.ends_at - site.now, over.is_over) == (290 * SECOND, True)


def test_nobody_fails_to_show_at_a_board_that_could_not_be_reached(site, ada):
    tournament, _entrants = started(ada, "swiss", "AB", {"turn_seconds": None})
    site.freeze(3600)
    assert boards.neglected(outages.caught_up(site.now)) == []
    assert boards.neglected(site.now + 601 * SECOND) == [in_play(tournament)["AB"]]
    assert Match.objects.get().status == "playing"
