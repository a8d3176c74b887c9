"""Threads with their own connections, released together."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier, Event

import pytest
from django.db import connection

from games.features.moderation import services as moderation
from games.models import Call, Line, Match, Seat
from games.operations.audit import differences
from games.queries.state import load
from games.runtime.refusals import Refusal
from games.services import assistance, endings, guests, lines, new_matches, quick, rooms, standings
from games.services.options import Options
from tests.support import play

pytestmark = pytest.mark.django_db(transaction=True)
TRIES = 10


def race(*calls):
    """Each call's result, or its refusal's code."""
    gate = Barrier(len(calls))

    def run(call):
        connection.ensure_connection()
        gate.wait()
        try:
            return call()
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def test_of_two_moves_for_one_ply_exactly_one_lands(ada, bo):
    for _ in range(TRIES):
        code = play.start(ada, bo)
        results = race(*(partial(lines.draw, code, ada.pk, 1, 0, line) for line in (0, 1)))
        assert (results.count("stale_ply"), load(code).round.ply) == (1, 1)


def test_of_a_move_and_two_timeouts_exactly_one_lands(ada, bo):
    for _ in range(TRIES):
        code = play.start(ada, bo)
        time_out = partial(lines.time_out, code, load(code).deadline)
        race(partial(lines.draw, code, ada.pk, 1, 0, 0), time_out, time_out)
        assert Line.objects.filter(round__match__code=code).count() == 1
    assert list(differences()) == []


def test_of_a_line_and_a_yes_to_a_take_back_exactly_one_counts(ada, bo):
    for _ in range(TRIES):
        code = play.start(ada, bo)
        play.draw(code, 0)
        assistance.ask_to_take_back(code, ada.pk)
        allow = partial(assistance.answer_take_back, code, bo.pk, 1, True)
        race(partial(lines.draw, code, bo.pk, 1, 1, 1), allow, allow)
        round_ = load(code).round
        assert (round_.ply, round_.assisted) in ((2, False), (0, True))
    assert list(differences()) == []


def test_one_press_that_arrives_three_times_begins_one_match(ada):
    for press in range(TRIES):
        begin = partial(new_matches.play_computer, ada, Options())
        race(*[partial(new_matches.once, ada, press, begin)] * 3)
    assert Match.objects.count() == TRIES


def test_a_table_that_is_called_again_by_everyone_at_once_meets_at_one(ada, bo):
    users = [ada, bo, play.guest()]
    for _ in range(TRIES):
        code = play.finished_table(*users)
        race(*(partial(rooms.rematch, code, user) for user in users))
        assert Match.objects.get(rematch_of__code=code).status == "playing"
    assert not Call.objects.exists()


def test_one_referee_wins_the_computers_turn(ada):
    for _ in range(TRIES):
        match = new_matches.play_computer(ada, Options(), first="guest").match
        assert sum(race(*[partial(lines.claim_computer_turn, match.code, match.due_at)] * 3)) == 1


def test_one_of_several_joiners_gets_the_seat(ada):
    code = rooms.open_room(ada, Options()).match.code
    assert (
        race(*(partial(rooms.join, code, play.guest()) for _ in range(5))).count("match_full") == 4
    )


def test_next_round_and_rematch_pressed_together_happen_once(ada, bo):
    for _ in range(TRIES):
        code = play.start(ada, bo, rounds_to_win=1)
        play.draw(code, *play.TIE)
        race(*(partial(endings.next_round, code, user.pk) for user in (ada, bo)))
        assert play.draw(code, *play.SEAT_0_WINS).round.number == 2
        race(*(partial(rooms.rematch, code, user) for user in (ada, bo)))
        assert Match.objects.get(rematch_of__code=code).status == "playing"


def test_everyone_who_seeks_at_once_is_paired_exactly_once():
    users = [play.guest() for _ in range(6)]
    race(*(partial(quick.seek, user, Options()) for user in users * 2))
    assert sorted(Seat.objects.values_list("user", flat=True)) == [user.pk for user in users]
    assert list(Match.objects.values_list("status", flat=True)) == ["playing"] * 3


def test_rated_matches_that_end_together_are_each_counted(ada, bo):
    codes = [play.start(*pair, rounds_to_win=1, rated=True) for pair in [(ada, bo), (bo, ada)] * 3]
    for code in codes:
        play.draw(code, *play.SEAT_0_WINS[:-1])
    race(*(partial(play.draw, code, play.SEAT_0_WINS[-1]) for code in codes))
    assert ada.standings.get(opponents="all", period="all").played == 6
    assert len(set(ada.seats.values_list("rating_before", flat=True))) == 6
    assert list(differences()) == []


def test_points_are_voided_twice_as_a_match_ends(ada, bo):
    void = partial(moderation.void_points, None, ada)
    for _ in range(TRIES):
        play.finished(ada, bo)
        code = play.start(ada, bo, rounds_to_win=1, rated=True)
        play.draw(code, *play.SEAT_0_WINS[:-1])
        race(void, void, partial(play.draw, code, play.SEAT_0_WINS[-1]))
        assert (ada.standings.exists(), list(differences())) == (False, [])


@pytest.mark.parametrize("source", ["a new match", "a guest who signs in"])
def test_points_that_arrive_during_a_recount_are_kept(ada, bo, source, monkeypatch):
    play.finished(ada, bo), play.finished(guest := play.guest(), bo)
    recounting, arrived, recount = Event(), Event(), standings.recount

    def slow_recount(user):
        totals = recount(user)
        if not recounting.is_set():
            recounting.set()
            arrived.wait(1)  # in vain, unless nothing holds the points back
        return totals

    def arrive():
        recounting.wait()
        play.finished(ada, bo) if source == "a new match" else guests.adopt_guest(guest, ada)
        arrived.set()

    monkeypatch.setattr(standings, "recount", slow_recount)
    race(partial(standings.rebuild, ada), arrive)
    assert ada.standings.get(opponents="all", period="all").points == 2
    assert list(differences()) == []
