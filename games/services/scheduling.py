"""What the referee does next in a match, and when."""

from datetime import timedelta

from django.utils import timezone

from games.models import Due, Match
from games.queries.presence import is_elsewhere
from games.queries.state import MatchState
from games.rules import match as rules
from games.rules.clock import OPENING_SECONDS, banks_run

# The pause before each of the computer's lines, so that the eye can follow.
COMPUTER_PACE = timedelta(milliseconds=450)
COMPUTER_CHAIN_PACE = timedelta(milliseconds=170)
WAIT_FOR_ARRIVAL = timedelta(minutes=5)
BETWEEN_ROUNDS = timedelta(seconds=5)


def schedule(state: MatchState) -> None:
    """Counting from now."""
    match = state.match
    if match.is_over:
        match.due_for, match.due_at = "", None
    else:
        duty, match.due_after = _next_duty(state)
        match.due_for, match.due_at = duty.value, timezone.now() + match.due_after


def _next_duty(state: MatchState) -> tuple[Due, timedelta]:
    match, round_ = state.match, state.live_round
    if round_ is None:
        if state.round and match.allows.starts_rounds:
            return Due.NEXT_ROUND, BETWEEN_ROUNDS
        return _idle(match)
    mover = state.seat(round_.turn)
    if mover.level:
        return Due.COMPUTER, COMPUTER_CHAIN_PACE if round_.draws_again else COMPUTER_PACE
    if not (match.turn_seconds or match.clock_seconds):
        return _idle(match)
    if state.has_yet_to_draw(mover.number) and not match.is_slow and is_elsewhere(state, mover):
        return Due.ARRIVAL, WAIT_FOR_ARRIVAL
    if clock := round_.clock:
        if banks_run(round_.position):
            return Due.FLAG, timedelta(milliseconds=clock.banks[mover.number])
        return Due.FLAG, timedelta(seconds=OPENING_SECONDS)
    seconds = rules.seconds_for_line(match.turn_seconds or 0, round_.number, round_.ply)
    return Due.CLOCK, timedelta(seconds=seconds)


def _idle(match: Match) -> tuple[Due, timedelta]:
    return Due.IDLE, rules.idle_limit(match.turn_seconds or match.clock_seconds)
