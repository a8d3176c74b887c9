"""Tournaments in rounds, through the services: nothing stalls one."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.features.tournaments.models import Entrant, Pairing, Tournament
from games.features.tournaments.services import boards, director, entrants, hosting
from games.models import Ending, Match, Seat, Status, User
from games.queries.state import load
from games.runtime import refusals
from games.services import endings, expiry, lines, removal
from tests.features.tournaments.steps import (
    host_one,
    in_play,
    play_out,
    play_round,
    referee,
    started,
    table,
)
from tests.support import play, presence

EVERY_FORMAT = pytest.mark.parametrize("format", ["swiss", "knockout", "round_robin"])


@pytest.fixture
def host(ada, audited):
    return ada


def time_out(code, times=1):
    for _time in range(times):
        lines.time_out(code, timezone.now() + timedelta(days=1))


def test_a_three_round_swiss_ends_after_three_and_gives_places(host):
    tournament, _entrants = started(host, "swiss", "ABCDEFGH", rounds=3)
    play_out(tournament)
    referee()
    assert (tournament.round, tournament.pairings.count(), in_play(tournament)) == (3, 12, {})
    assert table(tournament)[0] == (1, "A", 3)
    assert tournament.entrants.get(place=1).name == "A"
    assert director.due(timezone.now()) == []


def test_a_knockout_is_seeded_by_rating_with_byes_for_the_top(host):
    tournament, players = host_one(host, "knockout", "ABCDE")
    User.objects.filter(pk=players["E"].user_id).update(rating=1900)
    director.start(tournament, host.pk)
    tournament.refresh_from_db()
    assert (tournament.rounds, list(in_play(tournament))) == (3, ["CD"])
    play_out(tournament)
    assert [row[:2] for row in table(tournament)] == [
        (1, "A"),
        (2, "C"),
        (3, "E"),
        (3, "B"),
        (5, "D"),
    ]


@EVERY_FORMAT
@pytest.mark.parametrize("way", ["leaves", "is removed", "is deleted", "is banned"])
@pytest.mark.parametrize("when", ["playing", "pausing"])
def test_the_next_round_opens_whoever_goes(host, format, way, when):
    tournament, players = started(host, format, "ABCD", rounds=2, pause_seconds=60)
    if when == "pausing":
        play_round(tournament)
    {
        "leaves": lambda it: entrants.leave(it),
        "is removed": lambda it: entrants.remove(it, host.pk),
        "is deleted": lambda it: removal.delete_user(it.user),
        "is banned": lambda it: removal.set_banned(it.user, True),
    }[way](players["A"])
    for _round in range(tournament.rounds):
        assert not any("A" in names for names in in_play(tournament))
        play_round(tournament)
        director.skip_pause(tournament, host.pk)
    assert Tournament.objects.get().finished
    assert table(tournament)[0][:2] == (1, "B")


def test_a_round_waits_for_its_pause_and_the_last_has_none(host):
    tournament, _entrants = started(host, "swiss", "ABCD", rounds=2, pause_seconds=60)
    play_round(tournament)
    assert (tournament.round, in_play(tournament)) == (1, {})
    Tournament.objects.update(due_at=timezone.now())
    referee()
    play_round(tournament)
    assert (tournament.round, tournament.finished) == (2, True)


def test_it_starts_at_its_time_once_two_have_joined(host):
    tournament, _entrants = host_one(
        host, "swiss", "A", starts_at=timezone.now() + timedelta(hours=1)
    )
    with pytest.raises(refusals.Refusal):
        director.start(tournament, host.pk)
    assert director.due(timezone.now()) == []
    Tournament.objects.update(due_at=timezone.now())
    referee()
    assert in_play(tournament) == {}
    entrants.join(tournament, play.guest(), "B")
    referee()
    assert list(in_play(tournament)) == ["AB"]


def test_a_latecomer_joins_a_swiss_but_watches_the_others(host):
    tournament, _entrants = started(host, "swiss", "ABC", rounds=2)
    entrants.join(tournament, play.guest(), "D")
    play_round(tournament)
    assert sorted("".join(in_play(tournament))) == list("ABCD")
    for shut in (
        tournament,
        started(host, "knockout", "AB")[0],
        started(host, "round_robin", "AB")[0],
    ):
        with pytest.raises(refusals.Refusal) as refusal:
            entrants.join(shut, play.guest(), "E")
        assert "too late" in refusal.value.detail


def test_a_round_robin_holds_sixteen_and_a_leaver_frees_a_place(host):
    tournament, players = host_one(host, "round_robin", "ABCDEFGHIJKLMNOP")
    with pytest.raises(refusals.Refusal):
        entrants.join(tournament, play.guest(), "Q")
    entrants.leave(players["A"])
    entrants.join(tournament, play.guest(), "Q")
    with pytest.raises(refusals.Refusal):
        entrants.join(tournament, players["A"].user, "A")


def test_a_no_show_loses_without_being_claimed(host):
    tournament, _entrants = started(host, "knockout", "AB")
    code = in_play(tournament)["AB"]
    while load(code).seat(0).timeouts < 3:
        round_ = load(code).round
        if round_.turn:
            play.draw(code, next(it for it in range(12) if it not in round_.position.lines))
        else:
            time_out(code)
        referee()
    assert (load(code).match.ending, table(tournament)[0]) == (Ending.CLAIMED, (1, "B", 1))


@pytest.mark.parametrize(
    ("format", "expected"),
    [("swiss", [(1, "A", 0), (1, "B", 0)]), ("knockout", [(1, "A", 0), (2, "B", 0)])],
)
def test_two_no_shows_both_lose_and_the_higher_seed_goes_on(host, format, expected):
    tournament, _entrants = started(host, format, "AB", {"rows": 4, "cols": 4})
    while in_play(tournament):
        time_out(in_play(tournament)["AB"])
        referee()
    assert (table(tournament), Tournament.objects.get().finished) == (expected, True)
    assert not Entrant.objects.exclude(place=None).exists()


@pytest.mark.parametrize("options", [{"turn_seconds": None}, {"clock_seconds": 60}])
@pytest.mark.parametrize("sign", [None, "api", "page", "board"])
def test_a_match_that_nobody_begins_goes_to_whoever_came(host, options, sign):
    tournament, players = started(host, "swiss", "AB", options)
    Entrant.objects.filter(pk=players["B"].pk).update(by_api=sign == "api")
    if sign == "page":
        presence.note(tournament.topic, players["B"].user_id)
    elif sign == "board":
        presence.at_board(in_play(tournament)["AB"], players["B"].user_id)
    expiry.flag(in_play(tournament)["AB"], timezone.now() + timedelta(minutes=1))
    referee(later=timedelta(minutes=11))
    assert table(tournament)[0] == ((1, "B", 1) if sign else (1, "A", 0))
    assert Tournament.objects.get().finished


def test_a_tied_round_is_followed_by_another_on_the_clock(host):
    tournament, _entrants = started(host, "swiss", "AB")
    code = in_play(tournament)["AB"]
    state = play.draw(code, *play.TIE)
    assert state.match.due_at < timezone.now() + timedelta(minutes=1)


@pytest.mark.parametrize(("winner", "first"), [(1, (1, "Bo", 1)), (None, (1, "Ada", 0))])
def test_the_host_settles_a_stuck_match_unrated(host, bo, winner, first):
    tournament, _entrants = host_one(host, "knockout", "", {"rated": True})
    for user in (host, bo):
        entrants.join(tournament, user, user.name)
    director.start(tournament, host.pk)
    (code,) = in_play(tournament).values()
    with pytest.raises(refusals.Forbidden):
        boards.settle(tournament, bo.pk, code, 1)
    with pytest.raises(refusals.UnknownMatch):
        boards.settle(tournament, host.pk, play.start(host, bo), 0)
    boards.settle(tournament, host.pk, code, winner)
    with pytest.raises(refusals.NotPlaying):
        boards.settle(tournament, host.pk, code, 0)
    referee()
    assert table(tournament)[0] == first
    assert not Seat.objects.exclude(rating_after=None).exists()


def test_a_removal_can_be_undone_even_if_the_name_was_taken(host):
    tournament, players = started(host, "swiss", "ABCD", rounds=3)
    entrants.remove(players["A"], host.pk)
    entrants.join(tournament, play.guest(), "a")
    entrants.bring_back(players["A"], host.pk)
    play_round(tournament)
    assert "A (2)" in [name for _rank, name, _won in table(tournament)]
    assert tournament.pairings.filter(round=2).count() == 3


def test_ending_early_lets_the_round_finish_and_pairs_no_more(host):
    tournament, _entrants = started(host, "round_robin", "ABCD")
    for code in in_play(tournament).values():
        play.draw(code, 11)
    hosting.end(tournament, host.pk)
    play_round(tournament)
    assert (tournament.round, tournament.finished, tournament.entrants.filter(place=1).count()) == (
        1,
        True,
        2,
    )


def test_it_goes_on_without_its_host(host):
    tournament, _entrants = started(host, "round_robin", "ABC", cycles=2)
    removal.delete_user(host)
    play_out(tournament)
    assert table(tournament) == [(1, "A", 6), (2, "B", 4), (3, "C", 2)]


def test_whoever_joins_while_a_round_is_worked_out_is_in_it(host):
    tournament, _entrants = host_one(host, "knockout", "ABC")
    Tournament.objects.update(due_at=timezone.now())
    (stale,) = director.plan(tournament.pk)
    entrants.join(tournament, play.guest(), "D")
    stale()
    referee()
    assert sorted(in_play(tournament)) == ["AD", "BC"]


def test_a_restart_between_two_boards_loses_neither(host, api):
    tournament, _entrants = host_one(host, "swiss", "ABCD")
    Tournament.objects.update(due_at=timezone.now())
    director.plan(tournament.pk)[0]()
    director.plan(tournament.pk)[0]()
    assert len(in_play(tournament)) == 1
    assert api(None, f"GET tournaments/{tournament.code}").json()["pairings"] == []
    referee()
    assert len(in_play(tournament)) == 2


@pytest.mark.django_db(transaction=True)
@EVERY_FORMAT
def test_referees_racing_give_nobody_two_matches(format):
    tournament, _entrants = started(play.guest(), format, "ABCDEFGH")
    for code in in_play(tournament).values():
        endings.resign_match(code, load(code).seat(1).user_id)

    def race(_number):
        director.advance(tournament.pk)
        connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(race, range(4)))
    seated = "".join(in_play(tournament))
    assert len(seated) == len(set(seated)) == (4 if format == "knockout" else 8)
    assert Match.objects.filter(status=Status.PLAYING).count() == len(seated) / 2
    assert not Pairing.objects.filter(round__gt=2).exists()
