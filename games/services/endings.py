"""Ending rounds and matches other than by the last line, and starting the next round."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Call, Ending, Line, Status
from games.queries.state import MatchState
from games.rules.clock import banks_run
from games.runtime import events, refusals
from games.services import flow
from games.services.locking import locked


def next_round(code: str, user_id: int | None) -> MatchState:
    """Both players pressing at once start one round."""
    with locked(code) as state:
        if state.has_left(state.require_seat(user_id)):
            raise refusals.NotYourSeat(_("You have left this match."))
        _require_playing(state)
        if state.live_round:
            return state
        flow.begin_round(state)
        return flow.save_change(state)


def resign_round(
    code: str, user_id: int | None, round_number: int | None = None, seat: int | None = None
) -> MatchState:
    """On one device, `seat` says who resigns. Otherwise it is the mover."""
    with locked(code) as state:
        number = _resigning(state, user_id, seat)
        if not state.live_round or number in state.live_round.position.out:
            raise refusals.NotPlaying
        _require_round(state, round_number)
        if is_too_early(state):
            return close_room(state, Status.CANCELLED)
        leave_round(state, number, Ending.RESIGNED)
        return flow.save_change(state)


def resign_match(
    code: str, user_id: int | None, round_number: int | None = None, seat: int | None = None
) -> MatchState:
    with locked(code) as state:
        number = _resigning(state, user_id, seat)
        _require_playing(state)
        _require_round(state, round_number)
        return state if state.seat(number).left else forfeit(state, number, Ending.RESIGNED)


def claim(code: str, user_id: int | None) -> MatchState:
    with locked(code) as state:
        seat = state.require_seat(user_id)
        _require_playing(state)
        if not state.may_claim(seat):
            raise refusals.NotClaimable
        for late in state.claimable(seat):
            if not state.match.is_over:
                forfeit(state, late.number, Ending.CLAIMED)
        return state


def cancel(code: str, user_id: int | None) -> MatchState:
    """Withdraw or leave a match that is still waiting, or decline an invitation to one."""
    with locked(code) as state:
        match, declines = state.match, user_id in state.invited_ids
        seat = None if declines else state.seat(state.require_seat(user_id))
        if match.status == Status.CANCELLED:
            return state
        if match.status != Status.WAITING:
            raise refusals.NotPlaying(refusals.ALREADY_BEGUN)
        if seat is state.host or match.seat_count == 2:
            ending = Ending.DECLINED if declines else Ending.STOPPED
            return close_room(state, Status.CANCELLED, ending)
        if seat:  # the room stays open for the others
            state.seats[seat.number] = None
            seat.delete()
        if user_id and match.rematch_of_id:
            Call.objects.update_or_create({"declined": True}, match=match, user_id=user_id)
            events.publish(events.user_topic(user_id), {"type": "recheck"})
            is_alone = sum(not it.level for it in state.taken) == 1
            if is_alone and not match.calls.filter(declined=False).exists():
                return close_room(state, Status.CANCELLED, Ending.DECLINED)
        return flow.save_change(state)


def close_room(state: MatchState, status: Status, ending: Ending = Ending.STOPPED) -> MatchState:
    """End a locked match with no winner."""
    match = state.match
    if match.status == Status.WAITING:
        flow.end_calls(state)
        flow.release_earlier(match)
    flow.end_match(state, status, None, ending)
    return flow.save_change(state)


def forfeit(state: MatchState, loser: int, ending: Ending) -> MatchState:
    """Put a seat out of a locked match in play. The last one left wins."""
    if is_too_early(state):
        return close_room(state, Status.CANCELLED)
    remaining = [seat for seat in state.still_in if seat.number != loser]
    round_ = state.live_round
    if len(remaining) == 1:
        if round_:
            stop_clock(state)
            flow.score_round(state, remaining[0].number, ending)
        flow.end_match(state, Status.FINISHED, remaining[0].number, ending)
        return flow.save_change(state)
    state.seat(loser).left = ending
    state.seat(loser).save(update_fields=["left"])
    if all(seat.level for seat in remaining):  # nobody would be there to see it
        flow.end_match(state, Status.FINISHED, None, ending)
    elif round_ and loser not in round_.position.out:
        leave_round(state, loser, ending)
    return flow.save_change(state)


def leave_round(state: MatchState, seat: int, ending: Ending) -> None:
    """Skip a seat for the rest of a locked match's round. The last one left wins it."""
    round_ = state.live_round
    assert round_ is not None
    before = round_.position
    remaining = [it for it in range(before.seats) if it != seat and it not in before.out]
    if len(remaining) == 1:
        stop_clock(state)
        flow.end_round(state, remaining[0], ending)
        return
    if before.turn == seat:
        stop_clock(state)
    round_.remember(after := before.without(seat))
    round_.first, round_.asked_back = after.first, ""  # it may have waited for this seat
    round_.save()
    # Someone else's leaving gives the mover no fresh time, unless it starts the banks.
    if before.turn == seat or (round_.banks and banks_run(after) != banks_run(before)):
        flow.schedule(state)
    if before.turn == seat:
        flow.announce_turn(state)


def is_too_early(state: MatchState) -> bool:
    """Whether giving up now only cancels the match."""
    drew = Line.objects.filter(round__match=state.match).values("seat").distinct()
    return state.match.allows.cancelling and drew.count() < 2


def stop_clock(state: MatchState) -> None:
    if state.round and (clock := state.clock_at(timezone.now())):
        state.round.set_clock(clock)
        state.round.save(update_fields=["banks"])


def _resigning(state: MatchState, user_id: int | None, named: int | None) -> int:
    own = state.require_seat(user_id)
    if named is None or not state.match.allows.one_owner:
        return own
    if named not in [seat.number for seat in state.taken if not seat.level]:
        raise refusals.Malformed
    return named


def _require_playing(state: MatchState) -> None:
    if state.match.status != Status.PLAYING:
        raise refusals.NotPlaying(refusals.NOT_IN_PLAY)


def _require_round(state: MatchState, round_number: int | None) -> None:
    if round_number not in (None, state.match.round_number):
        raise refusals.StalePly
