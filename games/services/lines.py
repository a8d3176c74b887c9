"""Drawing a line. A person, a bot, the computer and the clock all end in `_draw`."""

from contextlib import nullcontext
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from games.models import Due, Ending, Match, Round, Status, prepared
from games.queries.state import MatchState
from games.rules import LineTaken
from games.rules.match import TIMEOUTS_TO_FORFEIT
from games.rules.practice import practice_line
from games.runtime import refusals
from games.services import flow, mail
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


def draw(code: str, user_id: int | None, round_number: int, ply: int, line: int) -> MatchState:
    """A move says which round and ply it saw, so a repeated or late one changes nothing."""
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
        _draw(state, round_, line)
    return state


def draw_together(moves: list[Move]) -> list[Exception | None]:
    """Moves in one commit, and what stopped each. Only a failing database stops them all."""
    errors: list[Exception | None] = []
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
        if round_ and deadline and deadline <= now:
            line = practice_line(state.match.board, round_.position.drawn, _rng)
            _draw(state, round_, line, automatic=True)


def claim_computer_turn(code: str, now: datetime) -> bool:
    """True for the one referee that should think about this turn."""
    with writing():
        due = Match.objects.filter(code=code, due_for=Due.COMPUTER, due_at__lte=now)
        return bool(due.update(due_at=timezone.now() + COMPUTER_LEASE))


def draw_for_computer(code: str, seen: Round, line: int) -> None:
    """Does nothing if the round changed while the computer thought, as by a take-back."""
    with locked(code) as state:
        round_ = state.live_round
        if round_ and (round_.pk, round_.drawn) == (seen.pk, seen.drawn):
            _draw(state, round_, line)


def _draw(state: MatchState, round_: Round, line: int, automatic: bool = False) -> None:
    match, mover, before = state.match, state.seat(round_.turn), round_.position
    try:
        position = before.draw(line)
    except LineTaken:
        raise refusals.LineIsTaken from None
    flow.add_line(round_, position, automatic)

    could_be_claimed = mover.timeouts >= TIMEOUTS_TO_FORFEIT
    if automatic or mover.timeouts:
        mover.timeouts = mover.timeouts + 1 if automatic else 0
        prepared.update(mover, "timeouts")

    if position.is_over:
        flow.end_round(state, position.winner, Ending.PLAYED)
    if not match.is_over and all(seat.timeouts >= TIMEOUTS_TO_FORFEIT for seat in state.taken):
        flow.end_match(state, Status.ABANDONED)
    if round_.is_over:
        flow.save_change(state)
        return

    flow.schedule(state)
    if position.turn != mover.number:
        mail.announce_turn(state)
    if could_be_claimed != (mover.timeouts >= TIMEOUTS_TO_FORFEIT):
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
