"""Ending rounds and matches other than by the last line, and starting the next round."""

from datetime import datetime

from games.models import Due, Ending, Line, Status
from games.queries.state import MatchState
from games.runtime import events, refusals
from games.services import flow
from games.services.locking import locked


def next_round(code: str, user_id: int | None) -> MatchState:
    """Both players pressing at once start one round."""
    with locked(code) as state:
        state.require_seat(user_id)
        _require_playing(state)
        if state.live_round:
            return state
        flow.begin_round(state)
        return flow.save_change(state)


def resign_round(code: str, user_id: int | None, round_number: int | None = None) -> MatchState:
    with locked(code) as state:
        seat = state.require_seat(user_id)
        if not state.live_round:
            raise refusals.NotPlaying
        _require_round(state, round_number)
        flow.end_round(state, 1 - seat, Ending.RESIGNED)
        return flow.save_change(state)


def resign_match(code: str, user_id: int | None, round_number: int | None = None) -> MatchState:
    with locked(code) as state:
        seat = state.require_seat(user_id)
        _require_playing(state)
        _require_round(state, round_number)
        return _forfeit(state, seat, Ending.RESIGNED)


def claim(code: str, user_id: int | None) -> MatchState:
    with locked(code) as state:
        seat = state.require_seat(user_id)
        _require_playing(state)
        if not state.may_claim(seat):
            raise refusals.NotClaimable
        return _forfeit(state, 1 - seat, Ending.CLAIMED)


def cancel(code: str, user_id: int | None) -> MatchState:
    """Withdraw a match that is still waiting, or decline an invitation to one."""
    with locked(code) as state:
        if user_id is None or state.match.invited_id != user_id:
            state.require_seat(user_id)
        if state.match.status == Status.CANCELLED:
            return state
        if state.match.status != Status.WAITING:
            raise refusals.NotPlaying(refusals.ALREADY_BEGUN)
        return close_room(state, Status.CANCELLED)


def abandon_idle(code: str, now: datetime) -> None:
    with locked(code) as state:
        match = state.match
        if match.due_for == Due.IDLE and match.due_at and match.due_at <= now:
            close_room(state, Status.ABANDONED)


def close_room(state: MatchState, status: Status) -> MatchState:
    """End a locked match with no winner."""
    match = state.match
    if match.status == Status.WAITING:
        if invited := match.invited_id:
            events.publish(events.user_topic(invited), {"type": "withdrawn", "code": match.code})
        if earlier := match.rematch_of:  # let either player offer again
            match.rematch_of = None
            events.publish(events.match_topic(earlier.code), {"type": "offer"})
    flow.end_match(state, status)
    return flow.save_change(state)


def _forfeit(state: MatchState, loser: int, ending: Ending) -> MatchState:
    drew = Line.objects.filter(round__match=state.match).values("seat").distinct()
    if drew.count() < 2:
        return close_room(state, Status.CANCELLED)
    if state.live_round:
        flow.score_round(state, 1 - loser, ending)
    flow.end_match(state, Status.FINISHED, 1 - loser, ending)
    return flow.save_change(state)


def _require_playing(state: MatchState) -> None:
    if state.match.status != Status.PLAYING:
        raise refusals.NotPlaying(refusals.NOT_IN_PLAY)


def _require_round(state: MatchState, round_number: int | None) -> None:
    if round_number not in (None, state.match.round_number):
        raise refusals.StalePly
