"""Tournaments in rounds, through the services: nothing stalls one."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.features.tournaments.services import boards, director, nights
from games.models import Ending, Entrant, Match, Pairing, Seat, Status, Tournament, User
from games.queries.state import load
from games.runtime import refusals
from games.services import accounts, deletion, endings, expiry, lines
from tests.features.tournaments.steps import (
    host_one,
    in_play,
    play_out,
    play_round,
    referee,
    started,
    table,
)
from tests.support import play

EVERY_FORMAT = pytest.mark.parametrize("format", ["swiss", "knockout", "round_robin"])


@pytest.fixture
def host(ada, audited):
    return ada


def time_out(code, times=1):
    for _time in range(times):
        lines.time_out(code, timezone.now() + timedelta(days=1))


def test_a_three_round_swiss_ends_after_three_and_gives_places(host):
    night, _entrants = started(host, "swiss", "ABCDEFGH", rounds=3)
    play_out(night)
    referee()
    assert (night.round, night.pairings.count(), in_play(night)) == (3, 12, {})
    assert table(night)[0] == (1, "A", 3)
    assert night.entrants.get(place=1).name == "A"
    assert director.due(timezone.now()) == []


def test_a_knockout_is_seeded_by_rating_with_byes_for_the_top(host):
    night, entrants = host_one(host, "knockout", "ABCDE")
    User.objects.filter(pk=entrants["E"].user_id).update(rating=1900)
    director.start(night, host.pk)
    night.refresh_from_db()
    assert (night.rounds, list(in_play(night))) == (3, ["CD"])
    play_out(night)
    assert [row[:2] for row in table(night)] == [(1, "A"), (2, "C"), (3, "E"), (3, "B"), (5, "D")]


@EVERY_FORMAT
@pytest.mark.parametrize("way", ["leaves", "is removed", "is deleted", "is banned"])
@pytest.mark.parametrize("when", ["playing", "pausing"])
def test_the_next_round_opens_whoever_goes(host, format, way, when):
    night, entrants = started(host, format, "ABCD", rounds=2, pause_seconds=60)
    if when == "pausing":
        play_round(night)
    {
        "leaves": lambda it: nights.leave(it),
        "is removed": lambda it: nights.remove(it, host.pk),
        "is deleted": lambda it: deletion.delete_user(it.user),
        "is banned": lambda it: accounts.set_banned(it.user, True),
    }[way](entrants["A"])
    for _round in range(night.rounds):
        assert not any("A" in names for names in in_play(night))
        play_round(night)
        director.skip_pause(night, host.pk)
    assert Tournament.objects.get().finished
    assert table(night)[0][:2] == (1, "B")


def test_a_round_waits_for_its_pause_and_the_last_has_none(host):
    night, _entrants = started(host, "swiss", "ABCD", rounds=2, pause_seconds=60)
    play_round(night)
    assert (night.round, in_play(night)) == (1, {})
    Tournament.objects.update(due_at=timezone.now())
    referee()
    play_round(night)
    assert (night.round, night.finished) == (2, True)


def test_it_starts_at_its_time_once_two_have_joined(host):
    night, _entrants = host_one(host, "swiss", "A", starts_at=timezone.now() + timedelta(hours=1))
    with pytest.raises(refusals.Refusal):
        director.start(night, host.pk)
    assert director.due(timezone.now()) == []
    Tournament.objects.update(due_at=timezone.now())
    referee()
    assert in_play(night) == {}
    nights.join(night, play.guest(), "B")
    referee()
    assert list(in_play(night)) == ["AB"]


def test_a_latecomer_joins_a_swiss_but_watches_the_others(host):
    night, _entrants = started(host, "swiss", "ABC", rounds=2)
    nights.join(night, play.guest(), "D")
    play_round(night)
    assert sorted("".join(in_play(night))) == list("ABCD")
    for shut in (night, started(host, "knockout", "AB")[0], started(host, "round_robin", "AB")[0]):
        with pytest.raises(refusals.Refusal) as refusal:
            nights.join(shut, play.guest(), "E")
        assert "too late" in refusal.value.detail


def test_a_round_robin_holds_sixteen_and_a_leaver_frees_a_place(host):
    night, entrants = host_one(host, "round_robin", "ABCDEFGHIJKLMNOP")
    with pytest.raises(refusals.Refusal):
        nights.join(night, play.guest(), "Q")
    nights.leave(entrants["A"])
    nights.join(night, play.guest(), "Q")
    with pytest.raises(refusals.Refusal):
        nights.join(night, entrants["A"].user, "A")


def test_a_no_show_loses_without_being_claimed(host):
    night, _entrants = started(host, "knockout", "AB")
    code = in_play(night)["AB"]
    while load(code).seat(0).timeouts < 3:
        round_ = load(code).round
        if round_.turn:
            play.draw(code, next(it for it in range(12) if it not in round_.position.lines))
        else:
            time_out(code)
        referee()
    assert (load(code).match.ending, table(night)[0]) == (Ending.CLAIMED, (1, "B", 1))


@pytest.mark.parametrize(
    ("format", "expected"),
    [("swiss", [(1, "A", 0), (1, "B", 0)]), ("knockout", [(1, "A", 0), (2, "B", 0)])],
)
def test_two_no_shows_both_lose_and_the_higher_seed_goes_on(host, format, expected):
    night, _entrants = started(host, format, "AB", {"rows": 4, "cols": 4})
    while in_play(night):
        time_out(in_play(night)["AB"])
        referee()
    assert (table(night), Tournament.objects.get().finished) == (expected, True)
    assert not Entrant.objects.exclude(place=None).exists()


@pytest.mark.parametrize("options", [{"turn_seconds": None}, {"clock_seconds": 60}])
@pytest.mark.parametrize("sign", [{}, {"by_api": True}, {"seen_at": timezone.now}])
def test_a_match_that_nobody_begins_goes_to_whoever_came(host, options, sign):
    night, entrants = started(host, "swiss", "AB", options)
    noted = {name: value() if callable(value) else value for name, value in sign.items()}
    Entrant.objects.filter(pk=entrants["B"].pk).update(**noted)
    expiry.flag(in_play(night)["AB"], timezone.now() + timedelta(minutes=1))
    referee(later=timedelta(minutes=11))
    assert table(night)[0] == ((1, "B", 1) if sign else (1, "A", 0))
    assert Tournament.objects.get().finished


def test_a_tied_round_is_followed_by_another_on_the_clock(host):
    night, _entrants = started(host, "swiss", "AB")
    code = in_play(night)["AB"]
    state = play.draw(code, *play.TIE)
    assert state.match.due_at < timezone.now() + timedelta(minutes=1)


@pytest.mark.parametrize(("winner", "first"), [(1, (1, "Bo", 1)), (None, (1, "Ada", 0))])
def test_the_host_settles_a_stuck_match_unrated(host, bo, winner, first):
    night, _entrants = host_one(host, "knockout", "", {"rated": True})
    for user in (host, bo):
        nights.join(night, user, user.name)
    director.start(night, host.pk)
    (code,) = in_play(night).values()
    with pytest.raises(refusals.Forbidden):
        boards.settle(night, bo.pk, code, 1)
    with pytest.raises(refusals.UnknownMatch):
        boards.settle(night, host.pk, play.start(host, bo), 0)
    boards.settle(night, host.pk, code, winner)
    with pytest.raises(refusals.NotPlaying):
        boards.settle(night, host.pk, code, 0)
    referee()
    assert table(night)[0] == first
    assert not Seat.objects.exclude(rating_after=None).exists()


def test_a_removal_can_be_undone_even_if_the_name_was_taken(host):
    night, entrants = started(host, "swiss", "ABCD", rounds=3)
    nights.remove(entrants["A"], host.pk)
    nights.join(night, play.guest(), "a")
    nights.bring_back(entrants["A"], host.pk)
    play_round(night)
    assert "A (2)" in [name for _rank, name, _won in table(night)]
    assert night.pairings.filter(round=2).count() == 3


def test_ending_early_lets_the_round_finish_and_pairs_no_more(host):
    night, _entrants = started(host, "round_robin", "ABCD")
    for code in in_play(night).values():
        play.draw(code, 11)
    nights.end(night, host.pk)
    play_round(night)
    assert (night.round, night.finished, night.entrants.filter(place=1).count()) == (1, True, 2)


def test_it_goes_on_without_its_host(host):
    night, _entrants = started(host, "round_robin", "ABC", cycles=2)
    deletion.delete_user(host)
    play_out(night)
    assert table(night) == [(1, "A", 6), (2, "B", 4), (3, "C", 2)]


def test_whoever_joins_while_a_round_is_worked_out_is_in_it(host):
    night, _entrants = host_one(host, "knockout", "ABC")
    Tournament.objects.update(due_at=timezone.now())
    (stale,) = director.plan(night.pk)
    nights.join(night, play.guest(), "D")
    stale()
    referee()
    assert sorted(in_play(night)) == ["AD", "BC"]


def test_a_restart_between_two_boards_loses_neither(host, api):
    night, _entrants = host_one(host, "swiss", "ABCD")
    Tournament.objects.update(due_at=timezone.now())
    director.plan(night.pk)[0]()
    director.plan(night.pk)[0]()
    assert len(in_play(night)) == 1
    assert api(None, f"GET tournaments/{night.code}").json()["pairings"] == []
    referee()
    assert len(in_play(night)) == 2


@pytest.mark.django_db(transaction=True)
@EVERY_FORMAT
def test_referees_racing_give_nobody_two_matches(format):
    night, _entrants = started(play.guest(), format, "ABCDEFGH")
    for code in in_play(night).values():
        endings.resign_match(code, load(code).seat(1).user_id)

    def race(_number):
        director.advance(night.pk)
        connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(race, range(4)))
    seated = "".join(in_play(night))
    assert len(seated) == len(set(seated)) == (4 if format == "knockout" else 8)
    assert Match.objects.filter(status=Status.PLAYING).count() == len(seated) / 2
    assert not Pairing.objects.filter(round__gt=2).exists()
