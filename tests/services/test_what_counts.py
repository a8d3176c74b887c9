from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.display.wording import round_result, status_sentence
from games.models import Ending, Mode, Seat, Standing, User
from games.queries import history
from games.queries.state import load
from games.rules import match as rules
from games.runtime import refusals
from games.services import assistance, endings, flow, new_matches, standings
from games.services.locking import locked
from games.services.options import GUEST, Options
from tests.support import play


def totals(user):
    row = Standing.objects.filter(user=user, opponents="all", period="all").first()
    return (row.points, row.won, row.played) if row else (0, 0, 0)


def beat(user, level, **options):
    """The computer resigns, so the size of the board costs the test nothing."""
    code = new_matches.play_computer(user, Options(rounds_to_win=1, **options), level).match.code
    play.draw(code, *load(code).round.position.undrawn[:2])
    with locked(code) as state:
        endings.forfeit(state, 1, Ending.RESIGNED)
    return code


def test_a_match_ends_after_fifty_rounds(ada, bo):
    code = play.start(ada, bo, rated=True)
    state = play.play_rounds(code, *[play.TIE] * 50)
    assert (state.match.status, state.match.winner) == ("finished", None)
    assert [seat.rating_change for seat in state.taken] == [0, 0]


def test_at_the_cap_most_points_wins(ada, bo, monkeypatch):
    monkeypatch.setattr(rules, "MAX_ROUNDS", 2)
    monkeypatch.setattr("games.operations.audit.MAX_ROUNDS", 2)
    assert play.play_rounds(play.start(ada, bo), play.SEAT_1_WINS, play.TIE).match.winner == 1


def test_a_board_with_few_lines_gives_no_leaderboard_point(ada, bo):
    code = play.start(ada, bo, start="swedish", rounds_to_win=1)
    state = play.draw(code, *load(code).round.position.undrawn)
    assert (state.points, totals(ada)[0]) == ((1, 0), 0)


@pytest.mark.parametrize(
    ("options", "beaten"),
    [
        ({"rows": 5, "cols": 5}, "master"),
        ({"start": "quick"}, "master"),
        ({"rows": 4, "cols": 6}, None),
        ({"start": "swedish"}, None),
    ],
)
def test_a_level_is_beaten_only_on_a_real_board(ada, options, beaten, monkeypatch):
    monkeypatch.setattr(flow, "_rng", Random(1))
    beat(ada, "master", **options)
    assert history.best_level_beaten(ada) == beaten


def test_an_assisted_match_is_neither_won_nor_played(ada):
    code = new_matches.play_computer(ada, play.small(rounds_to_win=1)).match.code
    assistance.mark_assisted(code, ada.pk)
    assert play.draw(code, *play.SEAT_0_WINS).match.winner == 0
    assert totals(ada) == (0, 0, 0)
    assert history.entries(ada.seats.all())[0].is_assisted


@pytest.mark.parametrize("drawn", [[], [0]])
def test_resigning_a_round_before_both_have_drawn_cancels_the_match(ada, bo, drawn):
    code = play.start(ada, bo, rounds_to_win=1, rated=True)
    play.draw(code, *drawn)
    assert endings.resign_round(code, bo.pk).match.status == "cancelled"
    assert (User.objects.get(pk=ada.pk).rating, totals(ada)) == (1500, (0, 0, 0))


def test_at_a_club_it_is_a_loss(ada, bo):
    seats = [Seat(number=0, user=ada), Seat(number=1, user=bo)]
    code = new_matches.create(Mode.CLUB, play.small(), seats).match.code
    assert endings.resign_match(code, ada.pk).match.winner == 1


def test_the_migration_corrects_what_the_first_release_stored(ada, bo, monkeypatch):
    with monkeypatch.context() as as_it_was:
        as_it_was.setattr(endings, "is_too_early", lambda state: False)
        as_it_was.setattr(rules, "can_beat_a_level", lambda *match: True)
        as_it_was.setattr(standings, "_match_counts", lambda match: match.status == "finished")
        endings.resign_round(unplayed := play.start(ada, bo, rounds_to_win=1, rated=True), bo.pk)
        change = load(play.finished(bo, ada, rated=True)).seat(1).rating_change
        beat(ada, "master", rows=2, cols=2)
        helped = new_matches.play_computer(ada, play.small(rounds_to_win=1)).match.code
        assistance.mark_assisted(helped, ada.pk)
        play.draw(helped, *play.SEAT_0_WINS)
    assert (totals(ada), history.best_level_beaten(ada)) == ((0, 3, 4), "master")

    migration = import_module("games.migrations.0006_correct_what_counts")
    migration.correct(apps, SimpleNamespace(connection=connection))
    assert (totals(ada), history.best_level_beaten(ada)) == ((0, 1, 2), None)
    assert load(unplayed).match.status == "cancelled"
    assert User.objects.get(pk=ada.pk).rating == pytest.approx(1500 + change, abs=1)


def test_each_quick_start_round_has_its_own_stored_lines(ada, bo):
    code = play.start(ada, bo, start="quick", rows=3, cols=3)
    first = play.draw(code, *load(code).round.position.undrawn).round.position
    assert (len(first.given), first.ply) == (8, 16)
    assert endings.next_round(code, ada.pk).round.position.given not in ((), first.given)


def test_a_second_press_takes_back_nothing_more(ada):
    code = new_matches.play_computer(ada, play.small()).match.code
    play.draw(code, 0, 1, 4, 5)
    assistance.take_back(code, ada.pk, ply=3)  # pressed as the computer was answering
    with pytest.raises(refusals.StalePly):
        assistance.take_back(code, ada.pk, ply=3)
    assert load(code).round.drawn == "0 1"


def test_on_one_device_either_may_start_or_resign(ada):
    code = new_matches.play_local(ada, play.small(), ("Kim", "Lee"), GUEST).match.code
    assert status_sentence(load(code), None) == "Lee’s turn"
    play.draw(code, *play.SEAT_0_WINS)
    state = endings.resign_match(code, ada.pk, seat=1)
    assert (state.points, status_sentence(state, None)) == (
        (0, 1),
        "Kim wins the match by resignation",
    )


def test_a_claim_is_not_called_a_resignation(ada, bo):
    code = play.start(ada, bo)
    play.draw(code, 0, 1)
    Seat.objects.filter(user=bo).update(timeouts=3)
    state = endings.claim(code, ada.pk)
    assert status_sentence(state, 0) == "You win the match on timeouts"
    assert round_result(state.round, state.names) == "Ada, on timeouts"
