"""Drawing a line. A person, a bot, the computer and the clock all end in `_draw`."""

from contextlib import nullcontext
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.db import InterfaceError, OperationalError
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Due, Ending, Match, Round, Status, prepared
from games.queries.state import MatchState
from games.rules import LineTaken
from games.rules.clock import banks_run
from games.rules.match import TIMEOUTS_TO_FORFEIT
from games.rules.practice import practice_line
from games.runtime import events, refusals
from games.services import flow, leases, outages, presence
from games.services.locking import locked, writing

# If its process dies while the computer thinks, the turn falls due again after this long.
COMPUTER_LEASE = timedelta(seconds=6)

_rng = Random()


class Move(NamedTuple):
    """The arguments of `draw`."""

    code: str
    user_id: int | None
    round_number: int
    ply: int
    line: int
    arrived_at: datetime | None = None


def draw(
    code: str,
    user_id: int | None,
    round_number: int,
    ply: int,
    line: int,
    arrived_at: datetime | None = None,
) -> MatchState:
    """A move says which round and ply it saw, so a repeated or late one changes nothing.

    A game clock stops at `arrived_at`, so that waiting for the database costs the player nothing.
    """
    arrived_at = outages.caught_up(arrived_at or timezone.now())
    with locked(code) as state:
        seat = state.require_seat(user_id)
        if not 0 <= line < state.match.board.line_count:
            raise refusals.OffTheBoard
        round_ = state.live_round
        if round_ is None:
            raise refusals.NotPlaying
        if (round_number, ply) != (round_.number, round_.ply):
            raise refusals.StalePly
        if seat != round_.turn:
            raise refusals.NotYourTurn
        # Only the referee says that the round is lost.
        if state.match.due_for == Due.FLAG and (state.deadline or arrived_at) < arrived_at:
            raise refusals.NotPlaying(_("Your time has run out."))
        _draw(state, round_, line, at=arrived_at)
    return state


def draw_together(moves: list[Move]) -> list[Exception | None]:
    """Moves in one commit, and what stopped each. Only a failing database stops them all."""
    errors: list[Exception | None] = []
    outages.caught_up(timezone.now())  # in a commit of its own
    with writing() if len(moves) > 1 else nullcontext():
        for move in moves:
            try:
                draw(*move)
                errors.append(None)
            except (OperationalError, InterfaceError):
                raise
            except Exception as error:
                errors.append(error)
    return errors


def time_out(code: str, now: datetime) -> None:
    """Draw for a late player, unless they or another referee got there first."""
    with locked(code) as state:
        round_, deadline = state.live_round, state.deadline
        if round_ and deadline and deadline <= now and state.match.due_for == Due.CLOCK:
            line = practice_line(state.match.board, round_.position.drawn, _rng)
            _draw(state, round_, line, automatic=True)


def claim_computer_turn(code: str, now: datetime) -> bool:
    """True for the one referee that should think about this turn."""
    turn = Match.objects.filter(code=code, due_for=Due.COMPUTER).only("due_at")
    return leases.take(turn, now, COMPUTER_LEASE) is not None


def draw_for_computer(code: str, seen: Round, line: int) -> None:
    """Does nothing if the round changed while the computer thought, as by a take-back."""
    with locked(code) as state:
        round_ = state.live_round
        if round_ and (round_.pk, round_.drawn, round_.turn) == (seen.pk, seen.drawn, seen.turn):
            _draw(state, round_, line)


def _draw(
    state: MatchState, round_: Round, line: int, automatic: bool = False, at: datetime | None = None
) -> None:
    match, mover, before = state.match, state.seat(round_.turn), round_.position
    try:
        position = before.draw(line)
    except LineTaken:
        raise refusals.LineIsTaken from None
    if round_.banks:
        _press_clock(state, round_, position.turn != mover.number, at or timezone.now())
    if match.allows.between_people and not automatic and str(mover.number) not in round_.movers:
        presence.forget_closed_pages(mover.user_id, events.match_topic(match.code))
    flow.add_line(round_, position, automatic)

    could_be_claimed = mover.timeouts >= TIMEOUTS_TO_FORFEIT
    if automatic or mover.timeouts:
        mover.timeouts = mover.timeouts + 1 if automatic else 0
        prepared.update(mover, "timeouts")

    if position.is_over:
        flow.end_round(state, position.winner, Ending.PLAYED)
    if automatic and not match.is_over and _everyone_is_gone(state):
        flow.end_match(state, Status.ABANDONED)
    if round_.is_over:
        flow.save_change(state)
        return

    was_awaited = match.due_for == Due.ARRIVAL
    flow.schedule(state)
    if position.turn != mover.number:
        flow.announce_turn(state)
    is_claimable = mover.timeouts >= TIMEOUTS_TO_FORFEIT
    if could_be_claimed != is_claimable or was_awaited or match.due_for == Due.ARRIVAL:
        flow.save_change(state)
        return
    drawn = {
        "size": [match.rows, match.cols],
        "number": line,
        "seat": mover.number,
        "closed": before.board.closed_by(before.drawn, line),
        "automatic": automatic,
    }
    flow.save_progress(state, drawn)


def _press_clock(state: MatchState, round_: Round, passed: bool, at: datetime) -> None:
    clock = state.clock_at(at)
    if clock and state.deadline and banks_run(round_.position):
        round_.set_clock(clock.after_line(round_.turn, clock.banks[round_.turn], passed))


def _everyone_is_gone(state: MatchState) -> bool:
    people = [seat for seat in state.still_in if not seat.level]
    return all(seat.timeouts >= TIMEOUTS_TO_FORFEIT for seat in people)
