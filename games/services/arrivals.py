"""Whether a player is at the board when their match begins. The clock waits for one who is not."""

from games.models import Due, Mode, Status
from games.queries.state import MatchState
from games.runtime import events
from games.services import flow
from games.services.locking import locked


def is_awaited(state: MatchState, user_id: int | None) -> bool:
    """Whether it matters yet, or still, where this user's page is."""
    number = state.seat_of(user_id)
    if number is None or state.match.is_over:
        return False
    in_room = state.match.status == Status.WAITING and state.match.mode != Mode.QUICK
    is_offer = state.match.status == Status.WAITING and bool(state.match.invited_id)
    return in_room or is_offer or state.seat(number).away


def note(code: str, user_id: int, away: bool) -> bool:
    """Returns whether it still matters. Once a match has begun, nobody becomes away."""
    with locked(code) as state:
        if not is_awaited(state, user_id):
            return False
        seat = state.seat(state.require_seat(user_id))
        if seat.away != away:
            seat.away = away
            seat.save(update_fields=["away"])
            if round_ := state.live_round:
                if state.match.due_for == Due.ARRIVAL and round_.turn == seat.number:
                    flow.schedule(state)
                flow.save_change(state)
                events.publish(events.user_topic(user_id), {"type": "match", "code": code})
        return is_awaited(state, user_id)
