from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Match, Pulse
from games.queries.state import load
from games.runtime import refusals
from games.services import endings, expiry, lines, outages, rooms
from games.services.options import Options
from tests.support import play


def run_out(code):
    lines.time_out(code, load(code).deadline)
    return load(code)


def seconds_left(code):
    return (load(code).match.due_at - timezone.now()).total_seconds()


def by_hand(code):
    position = load(code).round.position
    return play.draw(
        code, next(n for n in position.undrawn if position.board.is_safe(position.drawn, n))
    )


@pytest.fixture
def code(ada, bo):
    return play.start(ada, bo, rows=6, cols=6)


def test_the_clock_draws_nothing_early(code):
    lines.time_out(code, load(code).deadline - timedelta(milliseconds=1))
    assert load(code).round.ply == 0


def test_a_timeout_draws_by_the_practice_rule_and_is_marked(code):
    play.draw(code, 0, 6, 42)
    round_ = run_out(code).round
    assert (round_.position.lines[-1], round_.automatic_plies, round_.boxes) == (43, [3], (0, 1))


def test_the_opponent_may_claim_after_three_timeouts_in_a_row(code, ada, bo):
    for _ in range(3):
        with pytest.raises(refusals.NotClaimable):
            endings.claim(code, bo.pk)
        run_out(code)
        by_hand(code)
    with pytest.raises(refusals.NotClaimable):
        endings.claim(code, ada.pk)
    state = endings.claim(code, bo.pk)
    assert (state.match.winner, state.match.ending, state.points) == (1, "claimed", (0, 1))


def test_a_line_by_hand_resets_the_count(code):
    for _ in range(3):
        run_out(code)
        by_hand(code)
    assert (load(code).may_claim(1), by_hand(code).may_claim(1)) == (True, False)


def test_three_timeouts_each_abandon_the_match(code):
    assert [run_out(code).match.status for _ in range(6)] == ["playing"] * 5 + ["abandoned"]
    assert (load(code).match.winner, load(code).match.due_at) == (None, None)


def test_the_first_line_after_next_round_gets_a_minute(ada, bo):
    code = play.start(ada, bo, turn_seconds=10)
    play.play_rounds(code, play.TIE, [])
    assert 30 < seconds_left(code) <= 60
    play.draw(code, 0)
    assert seconds_left(code) <= 10


@pytest.mark.parametrize(("clock", "days"), [(30, 1), (86_400, 7), (None, 30)])
def test_an_idle_match_is_abandoned_and_its_points_stand(ada, bo, clock, days):
    code = play.start(ada, bo, turn_seconds=clock)
    play.draw(code, *play.SEAT_0_WINS)
    expiry.abandon_idle(code, timezone.now() + timedelta(days=days, minutes=-5))
    assert load(code).match.status == "playing"
    expiry.abandon_idle(code, timezone.now() + timedelta(days=days))
    assert (load(code).match.status, load(code).points) == ("abandoned", (1, 0))
    assert ada.standings.get(opponents="all", period="all").points == 1


def test_an_outage_renews_passed_deadlines_and_gives_back_lost_time(ada, bo):
    now, hour = timezone.now(), timedelta(hours=1)
    passed, running = play.start(ada, bo), play.start(ada, bo, turn_seconds=86_400)
    unjoined = rooms.open_room(ada, Options()).match.code
    Match.objects.filter(code__in=[passed, unjoined]).update(due_at=now - hour / 2)
    Match.objects.filter(code=running).update(due_at=now + hour)
    Pulse.objects.create(at=now - hour)
    outages.beat()
    assert 0 < seconds_left(passed) <= 30
    assert seconds_left(running) == pytest.approx(2 * 3600, abs=60)
    assert seconds_left(unjoined) == pytest.approx(86_400, abs=60)


def test_a_deadline_stands_while_the_site_is_up(code):
    Pulse.objects.create(at=timezone.now() + timedelta(minutes=1))
    Match.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    lines.time_out(code, outages.beat())
    assert load(code).round.automatic_plies == [0]
