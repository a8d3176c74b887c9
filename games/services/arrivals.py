"""Whether a player is at the board when a round begins. The clock waits for one who is not."""

from games.models import Due, Status
from games.queries.state import MatchState
from games.runtime import events
from games.services import flow, quick
from games.services.locking import locked


def is_followed(state: MatchState, user_id: int | None) -> bool:
    """Whether it matters, now or for a later round, where this user's page is."""
    match, number = state.match, state.seat_of(user_id)
    if number is None or match.is_over:
        return False
    is_live = match.allows.between_people and not match.is_slow
    return is_live or match.status == Status.WAITING or state.seat(number).away


def note(code: str, user_id: int, away: bool) -> bool:
    """Returns whether it still matters."""
    with locked(code) as state:
        if not is_followed(state, user_id):
            return False
        seat = state.seat(state.require_seat(user_id))
        has_yet_to_draw = state.has_yet_to_draw(seat.number)
        # Whoever has seen a round begin cannot stop its clock by leaving, and whoever leaves the
        # queue for a quick match is not paired.
        is_needless = has_yet_to_draw or quick.is_waiter(state, user_id)
        if seat.away != away and not (away and is_needless):
            seat.away = away
            seat.save(update_fields=["away"])
            if has_yet_to_draw and state.round:
                if state.match.due_for == Due.ARRIVAL and state.round.turn == seat.number:
                    flow.schedule(state)
                flow.save_change(state)
                events.publish(events.user_topic(user_id), {"type": "match", "code": code})
        return is_followed(state, user_id)
