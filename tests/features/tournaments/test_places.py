"""Who gets a place, and what ending a tournament early does."""

from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games.features.classes.services import contests
from games.features.tournaments.display.overview import Overview
from games.features.tournaments.models import Entrant, Tournament
from games.features.tournaments.services import boards, director, entrants, hosting
from games.features.tournaments.standings import games_of, standings
from games.models import Match, Status
from games.operations.audit import differences
from games.queries.presence import begun_without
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
from tests.support.migrating import migrates, run_migration

EVERY_FORMAT = pytest.mark.parametrize("format", ["swiss", "knockout", "round_robin"])
ROOMY = {"rows": 4, "cols": 4}


@pytest.fixture
def host(ada, audited):
    return ada


def places(tournament):
    """As stored for profiles, which the podium must agree with."""
    referee()
    tournament.refresh_from_db()
    assert tournament.finished
    stored = dict(tournament.entrants.exclude(place=None).values_list("name", "place"))
    assert {line.entrant.name: line.rank for line in Overview(tournament).podium} == stored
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
    tournament, _entrants = started(host, "knockout", "ABCDE", ROOMY)
    play_round(tournament)
    stay_away(in_play(tournament)["AD"], "A")
    beat(in_play(tournament)["BC"], "B")
    referee()
    play_round(tournament)
    assert places(tournament) == {"B": 1, "D": 2}


@pytest.mark.parametrize("way", ["sits out", "never comes", "is ruled out"])
def test_nor_does_a_win_over_someone_who_did_not_play(host, way):
    tournament, players = started(host, "knockout", "ABCD", ROOMY)
    code = in_play(tournament)["BC"]
    {
        "sits out": lambda: entrants.leave(players["C"]),
        "never comes": lambda: stay_away(code, "C"),
        "is ruled out": lambda: boards.settle(tournament, host.pk, code, 0),
    }[way]()
    play_out(tournament)
    assert places(tournament) == {"A": 1}


def test_buchholz_counts_a_bye_and_a_no_show_as_the_players_own_score(host):
    tournament, _entrants = started(host, "swiss", "ABCDE", ROOMY, rounds=1)
    stay_away(in_play(tournament)["AC"], "C")
    play_round(tournament)
    buchholz = {it.entrant.name: it.merit[1] for it in standings(tournament, games_of(tournament))}
    assert buchholz == {"A": 1, "C": 0, "B": 0, "D": 1, "E": 1}


def test_a_knockout_that_is_ended_early_has_no_places(host):
    tournament, _entrants = started(host, "knockout", "ABCDEFGH")
    play_round(tournament)
    hosting.end(tournament, host.pk)
    assert places(tournament) == {}
    _quarters, semis, final = Overview(tournament).bracket
    assert semis == [("", [("A", False), ("D", False)]), ("", [("B", False), ("C", False)])]
    assert final == [("", [("", False), ("", False)])]


@EVERY_FORMAT
def test_ending_cancels_the_boards_on_which_nobody_has_drawn(host, format, as_user):
    tournament, players = started(host, format, "ABCDEFGH")
    (_names, begun), (_names, clock_drew), *rest = in_play(tournament).items()
    play.draw(begun, 11)
    time_out(clock_drew)
    for _press in range(2):
        as_user(host).post(f"{tournament.get_absolute_url()}end/")
    assert list(in_play(tournament).values()) == [begun]
    assert Match.objects.filter(status=Status.CANCELLED).count() == 3
    page = as_user(players[rest[0][0][0]].user).get(f"{tournament.get_absolute_url()}?waiting")
    assert "This tournament is over." in page.text
    play_round(tournament)
    assert tournament.finished
    assert sum(line.played for line in standings(tournament, games_of(tournament))) == 2


def test_pupils_are_not_called_to_a_class_tournament_that_was_ended(host):
    teacher, pupils = taught_by(host, ["Mira Quill", "Tobias Fenn"])
    tournament = contests.start(teacher, hosting.Plan())
    assert len(begun_without(pupils[0].user_id)) == 1
    hosting.end(tournament, host.pk)
    assert [begun_without(pupil.user_id) for pupil in pupils] == [[], []]
    assert places(tournament) == {}


@pytest.mark.parametrize("format", ["swiss", "round_robin"])
def test_a_round_that_is_cancelled_whole_gives_no_bye(host, format):
    tournament, _entrants = started(host, format, "ABCDE", pause_seconds=60)
    play_round(tournament)
    before = table(tournament)
    director.skip_pause(tournament, host.pk)
    hosting.end(tournament, host.pk)
    assert (tournament.pairings.filter(round=2).count(), table(tournament)) == (3, before)


def test_a_half_opened_round_opens_no_more_once_it_is_ended(host, api):
    tournament, _entrants = host_one(host, "swiss", "ABCD")
    Tournament.objects.update(due_at=timezone.now())
    director.plan(tournament.pk)[0]()
    first, second = director.plan(tournament.pk)
    first()
    hosting.end(tournament, host.pk)
    second()
    assert (places(tournament), Match.objects.get().status) == ({}, Status.CANCELLED)
    answer = api(None, f"GET tournaments/{tournament.code}").json()
    assert (answer["status"], len(answer["pairings"])) == ("finished", 1)


def test_a_line_drawn_as_the_host_ends_it_keeps_its_board(host):
    tournament, _entrants = started(host, "swiss", "AB")
    (code,) = boards.untouched(tournament)
    play.draw(code, 0)
    boards.cancel(code)
    assert load(code).match.status == Status.PLAYING


@migrates
@pytest.mark.slow
@pytest.mark.parametrize("then", [referee, lambda: run_migration("0016_correct_places")])
def test_boards_left_open_by_a_restart_or_an_earlier_release_are_cancelled(host, then):
    running, _entrants = started(host, "swiss", "AB")
    tournament, _entrants = started(host, "swiss", "ABCD")
    play.draw(in_play(tournament)["AC"], 0)
    time_out(in_play(tournament)["DB"])
    Tournament.objects.filter(pk=tournament.pk).update(ends_at=timezone.now(), ended_early=True)
    then()
    assert (list(in_play(tournament)), list(in_play(running))) == (["AC"], ["AB"])
    assert Match.objects.filter(status=Status.CANCELLED).count() == 1


@migrates
@pytest.mark.slow
def test_the_audit_finds_wrong_places_and_the_migration_corrects_them(host):
    rng = Random(3)
    cases = [("knockout", False), ("knockout", True), ("round_robin", False)]
    for format, ends_early in cases + [("swiss", False)] * 4:
        tournament, _entrants = started(host, format, "ABCDE", ROOMY, rounds=3)
        while boards_ := in_play(tournament):
            for names, code in boards_.items():
                name = rng.choice(names)
                if (luck := rng.random()) < 0.2:
                    endings.resign_match(code, load(code).seat(names.index(name)).user_id)
                else:
                    (stay_away if luck < 0.4 else beat)(code, name)
            if ends_early:
                hosting.end(tournament, host.pk)
            referee()
    right = dict(Entrant.objects.values_list("pk", "place"))
    assert {1, 2, 3} < set(right.values())

    for tournament in Tournament.objects.all():
        for line in standings(tournament, games_of(tournament)):
            rank = rng.randint(1, 5) if tournament.format == "swiss" else line.rank
            Entrant.objects.filter(pk=line.entrant.pk).update(place=rank if rank <= 3 else None)
    assert any("place: stored 1, expected None" in it for it in differences())
    run_migration("0016_correct_places")
    assert dict(Entrant.objects.values_list("pk", "place")) == right
