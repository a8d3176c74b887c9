"""What happens when a match's time comes. Each looks again under the lock, so only one acts."""

from datetime import datetime, timedelta

from games.models import Due, Ending, Status
from games.queries.state import MatchState
from games.services import endings, flow
from games.services.locking import locked

# A line that reached the site in time may still be queuing for the database.
FLAG_GRACE = timedelta(milliseconds=200)


def abandon_idle(code: str, now: datetime) -> None:
    with locked(code) as state:
        if _is_due(state, Due.IDLE, now):
            endings.close_room(state, Status.ABANDONED)


def give_up_waiting(code: str, now: datetime) -> None:
    """The mover never came to the board."""
    with locked(code) as state:
        if not (_is_due(state, Due.ARRIVAL, now) and state.round):
            return
        if endings.is_too_early(state):
            endings.close_room(state, Status.CANCELLED, Ending.NO_SHOW)
        else:
            endings.forfeit(state, state.round.turn, Ending.NO_SHOW)


def begin_next_round(code: str, now: datetime) -> None:
    with locked(code) as state:
        if _is_due(state, Due.NEXT_ROUND, now):
            flow.begin_round(state)
            flow.save_change(state)


def flag(code: str, now: datetime) -> None:
    """The mover's game clock has run out."""
    with locked(code) as state:
        round_ = state.live_round
        if not (round_ and _is_due(state, Due.FLAG, now - FLAG_GRACE)):
            return
        others_can_play = state.match.seat_count > 2 and round_.ply
        if endings.is_too_early(state) and not others_can_play:
            endings.close_room(state, Status.CANCELLED, Ending.NO_SHOW)
        else:
            endings.leave_round(state, round_.turn, Ending.TIME)
            flow.save_change(state)


def _is_due(state: MatchState, duty: Due, now: datetime) -> bool:
    match = state.match
    return match.due_for == duty and match.due_at is not None and match.due_at <= now
