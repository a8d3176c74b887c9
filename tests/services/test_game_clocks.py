from datetime import timedelta

import pytest
from django.utils import timezone

from games.display.wording import status_sentence
from games.models import Line, Match, Mode, Pulse, Seat
from games.queries.presence import begun_without
from games.queries.state import load
from games.runtime import refusals
from games.services import endings, expiry, lines, new_matches, outages, quick, rooms
from games.services.options import Options
from tests.support import play
from tests.support.presence import at_board

BLITZ = {"clock_seconds": 60, "clock_increment": 2}
SECOND = timedelta(seconds=1)


def draw_with_left(code, line, seconds):
    state = load(code)
    user_id, round_ = state.seat(state.round.turn).user_id, state.round
    arrived_at = state.deadline - seconds * SECOND
    return lines.draw(code, user_id, round_.number, round_.ply, line, arrived_at)


def run_out(code):
    due_at = timezone.now() - SECOND
    Match.objects.filter(code=code).update(due_at=due_at)
    expiry.flag(code, timezone.now())
    return load(code)


def test_banks_start_once_both_have_drawn_and_gain_when_the_turn_passes(ada, bo):
    code = play.start(ada, bo, **BLITZ)
    assert (load(code).match.turn_seconds, load(code).progress.allowed) == (None, 30)
    for line, left in ((0, 5), (2, 5), (6, 50), (7, 40), (11, 39)):
        state = draw_with_left(code, line, left)
    assert state.round.movers == "01011"
    stored = Line.objects.order_by("ply").values_list("time_left", flat=True)
    assert list(stored) == [60_000, 60_000, 52_000, 40_000, 41_000]


def test_an_empty_bank_loses_the_round_and_the_next_has_full_banks(ada, bo):
    code = play.start(ada, bo, **BLITZ)
    play.draw(code, 0, 1)
    state = run_out(code)
    assert (state.points, state.round.ply, state.round.clock.banks) == ((0, 1), 2, (0, 60_000))
    assert status_sentence(state, 1) == "You win the round on time"
    assert endings.next_round(code, ada.pk).round.clock.banks == (60_000, 60_000)


def test_a_move_and_a_flag_that_race_have_one_outcome(ada, bo):
    code = play.start(ada, bo, **BLITZ)
    deadline = play.draw(code, 0, 1).deadline
    with pytest.raises(refusals.NotPlaying):
        draw_with_left(code, 2, -0.001)
    expiry.flag(code, deadline)  # a line that came in time may still be in the queue
    assert draw_with_left(code, 2, 0.001).round.clock.banks[0] == 2001
    expiry.flag(code, load(code).deadline - SECOND)
    assert load(code).live_round.ply == 3


@pytest.mark.parametrize("drawn", [[], [0]])
def test_a_first_round_that_is_not_begun_is_cancelled(ada, bo, drawn):
    code = play.start(ada, bo, rated=True, **BLITZ)
    play.draw(code, *drawn)
    assert (run_out(code).match.status, load(code).seat(0).rating_change) == ("cancelled", None)


def test_with_more_seats_an_empty_bank_skips_that_player(ada, bo):
    code = play.table(ada, bo, play.guest(), **BLITZ)
    play.draw(code, 0, 1, 2)
    state = run_out(code)
    assert (state.live_round.position.out, state.round.turn, state.progress.out) == ([0], 1, "0")
    assert run_out(code).match.winner == 2


def test_an_outage_gives_a_bank_back_its_gap_and_no_more(ada, bo):
    code = play.start(ada, bo, **BLITZ)
    play.draw(code, 0, 1)
    stopped = timezone.now() - 600 * SECOND
    Pulse.objects.create(at=stopped)
    Match.objects.filter(code=code).update(due_at=stopped + 20 * SECOND)
    resumed = outages.beat()
    assert load(code).deadline - resumed == 20 * SECOND


def test_quick_match_pairs_only_the_same_clock(ada, bo):
    waiting = quick.seek(ada, Options(**BLITZ)).match.code
    assert quick.seek(bo, Options()).match.status == "waiting"
    assert quick.seek(play.guest(), Options(**BLITZ)).match.code == waiting


def room_begun_without(host, guest, **options):
    code = rooms.open_room(host, play.small(**options)).match.code
    at_board(code, host.pk, away=True)
    return rooms.join(code, guest)


@pytest.mark.parametrize("options", [{}, BLITZ])
def test_the_clock_waits_until_an_absent_host_opens_the_board(ada, bo, options):
    state = room_begun_without(ada, bo, **options)
    assert (state.deadline, status_sentence(state, 1)) == (
        None,
        "Waiting for Ada to open the board",
    )
    at_board(state.match.code, ada.pk)
    at_board(state.match.code, ada.pk, away=True)  # too late to stop the clock
    assert load(state.match.code).deadline


def test_after_five_minutes_the_match_is_cancelled_unrated(ada, bo):
    began = timezone.now()
    code = room_begun_without(ada, bo, rated=True).match.code
    expiry.give_up_waiting(code, began + 299 * SECOND)
    assert load(code).match.status == "playing"
    expiry.give_up_waiting(code, timezone.now() + 300 * SECOND)
    assert status_sentence(load(code), 1) == "Match cancelled: Ada did not begin in time"
    assert load(code).seat(1).rating_change is None


def test_a_slow_game_does_not_mind_a_host_who_is_away(ada, bo):
    state = room_begun_without(ada, bo, turn_seconds=7 * 86_400)
    assert state.deadline > timezone.now() + timedelta(days=6)


def test_at_a_club_the_round_after_a_tie_begins_by_itself(ada, bo):
    seats = [Seat(number=0, user=ada), Seat(number=1, user=bo)]
    code = new_matches.create(Mode.CLUB, play.small(), seats).match.code
    expiry.begin_next_round(code, play.draw(code, *play.TIE).match.due_at)
    assert load(code).live_round.number == 2


@pytest.mark.parametrize("leaves_early", [True, False])
@pytest.mark.parametrize("absent", [0, 1])
def test_a_later_round_waits_for_a_player_who_is_elsewhere(ada, bo, absent, leaves_early):
    code, user = play.start(ada, bo, **BLITZ), (ada, bo)[absent]
    play.draw(code, 0, 1)
    at_board(code, user.pk, away=leaves_early)
    assert (begun_without(user.pk), bool(load(code).deadline)) == ([], True)
    endings.resign_round(code, ada.pk)
    if not leaves_early:
        at_board(code, user.pk, away=True)
    assert begun_without(user.pk) == []

    endings.next_round(code, (bo, ada)[absent].pk)
    state = play.draw(code, *[0][:absent])
    assert (state.match.due_for, begun_without(user.pk)) == ("arrival", [state.match])
    at_board(code, user.pk)
    assert (load(code).match.due_for, begun_without(user.pk)) == ("flag", [])


def test_leaving_in_the_middle_of_a_round_stops_no_clock(ada, bo):
    code = play.start(ada, bo, **BLITZ)
    play.draw(code, 0, 1)
    at_board(code, bo.pk, away=True)
    assert play.draw(code, 2).match.due_for == "flag"
