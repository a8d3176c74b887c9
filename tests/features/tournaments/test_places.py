"""Who gets a place, and what ending a tournament early does."""

from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games.features.classes.services import contests
from games.features.lobby.queries import begun_without
from games.features.tournaments.display.overview import Overview
from games.features.tournaments.queries import games_of, standings
from games.features.tournaments.services import boards, director, nights, planning
from games.models import Entrant, Match, Status, Tournament
from games.operations.audit import differences
from games.queries.state import load
from games.services import endings, lines
from tests.features.classes.steps import taught_by
from tests.features.tournaments.steps import (
    beat,
    host_one,
    in_play,
    play_out,
    play_round,
    referee,
    started,
    table,
)
from tests.support import play
from tests.support.migrating import run_migration

EVERY_FORMAT = pytest.mark.parametrize("format", ["swiss", "knockout", "round_robin"])
ROOMY = {"rows": 4, "cols": 4}


@pytest.fixture
def host(ada, audited):
    return ada


def places(night):
    """As stored for profiles, which the podium must agree with."""
    referee()
    night.refresh_from_db()
    assert night.finished
    stored = dict(night.entrants.exclude(place=None).values_list("name", "place"))
    assert {line.entrant.name: line.rank for line in Overview(night).podium} == stored
    return stored


def time_out(code):
    lines.time_out(code, timezone.now() + timedelta(days=1))


def stay_away(code, absent):
    """The other one draws until the referee gives them the match."""
    while (state := load(code)).match.status == Status.PLAYING:
        if state.names[state.round.turn] == absent:
            time_out(code)
        else:
            play.draw(code, state.round.position.undrawn[0])
        boards.call_no_show(code, timezone.now())


def test_a_bye_earns_no_place(host):
    night, _entrants = started(host, "knockout", "ABCDE", ROOMY)
    play_round(night)
    stay_away(in_play(night)["AD"], "A")
    beat(in_play(night)["BC"], "B")
    referee()
    play_round(night)
    assert places(night) == {"B": 1, "D": 2}


@pytest.mark.parametrize("way", ["sits out", "never comes", "is ruled out"])
def test_nor_does_a_win_over_someone_who_did_not_play(host, way):
    night, entrants = started(host, "knockout", "ABCD", ROOMY)
    code = in_play(night)["BC"]
    {
        "sits out": lambda: nights.leave(entrants["C"]),
        "never comes": lambda: stay_away(code, "C"),
        "is ruled out": lambda: boards.settle(night, host.pk, code, 0),
    }[way]()
    play_out(night)
    assert places(night) == {"A": 1}


def test_buchholz_counts_a_bye_and_a_no_show_as_the_players_own_score(host):
    night, _entrants = started(host, "swiss", "ABCDE", ROOMY, rounds=1)
    stay_away(in_play(night)["AC"], "C")
    play_round(night)
    buchholz = {it.entrant.name: it.merit[1] for it in standings(night, games_of(night))}
    assert buchholz == {"A": 1, "C": 0, "B": 0, "D": 1, "E": 1}


def test_a_knockout_that_is_ended_early_has_no_places(host):
    night, _entrants = started(host, "knockout", "ABCDEFGH")
    play_round(night)
    nights.end(night, host.pk)
    assert places(night) == {}
    _quarters, semis, final = Overview(night).bracket
    assert semis == [("", [("A", False), ("D", False)]), ("", [("B", False), ("C", False)])]
    assert final == [("", [("", False), ("", False)])]


@EVERY_FORMAT
def test_ending_cancels_the_boards_on_which_nobody_has_drawn(host, format, as_user):
    night, entrants = started(host, format, "ABCDEFGH")
    (_names, begun), (_names, clock_drew), *rest = in_play(night).items()
    play.draw(begun, 11)
    time_out(clock_drew)
    for _press in range(2):
        as_user(host).post(f"{night.get_absolute_url()}end/")
    assert list(in_play(night).values()) == [begun]
    assert Match.objects.filter(status=Status.CANCELLED).count() == 3
    page = as_user(entrants[rest[0][0][0]].user).get(f"{night.get_absolute_url()}?waiting")
    assert "This tournament is over." in page.text
    play_round(night)
    assert night.finished
    assert sum(line.played for line in standings(night, games_of(night))) == 2


def test_pupils_are_not_called_to_a_class_tournament_that_was_ended(host):
    teacher, pupils = taught_by(host, ["Mira Quill", "Tobias Fenn"])
    night = contests.start(teacher, planning.Plan())
    assert len(begun_without(pupils[0].user_id)) == 1
    nights.end(night, host.pk)
    assert [begun_without(pupil.user_id) for pupil in pupils] == [[], []]
    assert places(night) == {}


@pytest.mark.parametrize("format", ["swiss", "round_robin"])
def test_a_round_that_is_cancelled_whole_gives_no_bye(host, format):
    night, _entrants = started(host, format, "ABCDE", pause_seconds=60)
    play_round(night)
    before = table(night)
    director.skip_pause(night, host.pk)
    nights.end(night, host.pk)
    assert (night.pairings.filter(round=2).count(), table(night)) == (3, before)


def test_a_half_opened_round_opens_no_more_once_it_is_ended(host, api):
    night, _entrants = host_one(host, "swiss", "ABCD")
    Tournament.objects.update(due_at=timezone.now())
    director.plan(night.pk)[0]()
    first, second = director.plan(night.pk)
    first()
    nights.end(night, host.pk)
    second()
    assert (places(night), Match.objects.get().status) == ({}, Status.CANCELLED)
    answer = api(None, f"GET tournaments/{night.code}").json()
    assert (answer["status"], len(answer["pairings"])) == ("finished", 1)


def test_a_line_drawn_as_the_host_ends_it_keeps_its_board(host):
    night, _entrants = started(host, "swiss", "AB")
    (code,) = nights.untouched_boards(night)
    play.draw(code, 0)
    nights.cancel_board(code)
    assert load(code).match.status == Status.PLAYING


@pytest.mark.parametrize("then", [referee, lambda: run_migration("0016_correct_places")])
def test_boards_left_open_by_a_restart_or_an_earlier_release_are_cancelled(host, then):
    running, _entrants = started(host, "swiss", "AB")
    night, _entrants = started(host, "swiss", "ABCD")
    play.draw(in_play(night)["AC"], 0)
    time_out(in_play(night)["DB"])
    Tournament.objects.filter(pk=night.pk).update(ends_at=timezone.now(), ended_early=True)
    then()
    assert (list(in_play(night)), list(in_play(running))) == (["AC"], ["AB"])
    assert Match.objects.filter(status=Status.CANCELLED).count() == 1


def test_the_audit_finds_wrong_places_and_the_migration_corrects_them(host):
    rng = Random(3)
    cases = [("knockout", False), ("knockout", True), ("round_robin", False)]
    for format, ends_early in cases + [("swiss", False)] * 4:
        night, _entrants = started(host, format, "ABCDE", ROOMY, rounds=3)
        while boards_ := in_play(night):
            for names, code in boards_.items():
                name = rng.choice(names)
                if (luck := rng.random()) < 0.2:
                    endings.resign_match(code, load(code).seat(names.index(name)).user_id)
                else:
                    (stay_away if luck < 0.4 else beat)(code, name)
            if ends_early:
                nights.end(night, host.pk)
            referee()
    right = dict(Entrant.objects.values_list("pk", "place"))
    assert {1, 2, 3} < set(right.values())

    for night in Tournament.objects.all():
        for line in standings(night, games_of(night)):
            rank = rng.randint(1, 5) if night.format == "swiss" else line.rank
            Entrant.objects.filter(pk=line.entrant.pk).update(place=rank if rank <= 3 else None)
    assert any("place: stored 1, expected None" in it for it in differences())
    run_migration("0016_correct_places")
    assert dict(Entrant.objects.values_list("pk", "place")) == right
