"""Matches that wait for their players: opening a room or a rematch, and taking a seat."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from games.engine.levels import DEFAULT_LEVEL
from games.models import Match, Mode, Seat, Status, User
from games.queries.people import are_blocked, blocked_with, require_meeting
from games.queries.state import MatchState, load
from games.rules.seats import next_seat
from games.runtime import events, limits, refusals
from games.services import bots, flow, new_matches, takeovers
from games.services.locking import locked, writing
from games.services.options import FOR_TWO, HOST, Options


def open_room(
    host: User,
    options: Options,
    first: str = HOST,
    invited: User | None = None,
    computers: Sequence[str] = (),
) -> MatchState:
    """A room for whoever has its link, or for `invited` alone. `computers` take the last seats."""
    if invited and (options.seat_count > 2 or computers):
        raise refusals.Malformed(FOR_TWO)
    if len(computers) == options.seat_count - 1:
        return new_matches.play_computer(host, options, computers[0], first, computers)
    seats = new_matches.computer_seats(computers, options.seat_count)
    require_meeting(host, invited)
    limits.NEW_MATCHES.spend(host.pk)
    open_rooms = Seat.objects.open().filter(user=host, match__status=Status.WAITING)
    with writing():
        if open_rooms.count() >= limits.scaled(limits.MAX_OPEN_ROOMS):
            raise refusals.TooFast(_("You have too many open rooms. Cancel one first."))
        number, columns = new_matches.place_host(first, swaps=options.seat_count == 2)
        seats.insert(0, Seat(number=number, user=host))
        return new_matches.create(Mode.PRIVATE, options, seats, invited=invited, **columns)


def join(code: str, user: User) -> MatchState:
    with locked(code) as state:
        match = state.match
        if state.seat_of(user.pk) is not None:
            return state
        if None not in state.seats or not _is_welcome(match, user):
            raise refusals.MatchFull
        if match.status != Status.WAITING:
            raise refusals.NotPlaying(_("This room has closed."))
        if any(are_blocked(user.pk, seat.user_id) for seat in state.taken):
            raise refusals.Forbidden(_("You cannot play this player."))
        if match.mode == Mode.QUICK and not match.invited_id:
            raise refusals.MatchFull(_("This seat is filled by Quick match."))
        require_meeting(user, *state.people)
        return take_seat(state, user)


def fill_with_computers(code: str, user_id: int | None, level: str = DEFAULT_LEVEL) -> MatchState:
    """The host of a room for three or four gives every empty seat to the computer."""
    with locked(code) as state:
        match = state.match
        if state.require_seat(user_id) != state.host.number or match.seat_count == 2:
            raise refusals.Forbidden(_("Only the host of a room for three or four can do that."))
        if match.status != Status.WAITING:
            return state
        new_matches.computer_seats([level], match.seat_count)
        for number in [number for number, seat in enumerate(state.seats) if seat is None]:
            state.seats[number] = Seat.objects.create(match=match, number=number, level=level)
        state.name_computers()
        flow.release_earlier(match)  # this is another table, so that one can still meet again
        if sum(not seat.level for seat in state.taken) == 1:
            match.mode, match.turn_seconds, match.clock_seconds = Mode.COMPUTER, None, None
            match.listed = False
        flow.begin_match(state)
        return flow.save_change(state)


def rematch(code: str, user: User, changed: Options | None = None) -> MatchState:
    """The new match. Between people it waits until the others ask too.

    Whoever asks for other options than those on offer gets the offer, and no seat in it.
    """
    with locked(code) as state:
        old, number = state.match, state.require_seat(user.pk)
        options = Options.of(old)
        if changed and old.taken_over_at is None:
            options = replace(changed, seat_count=old.seat_count, listed=old.listed)
            options = options.within(Mode(old.mode))
        if existing := Match.objects.filter(rematch_of=old).first():
            agrees = options == Options.of(existing)
            return join(existing.code, user) if agrees else load(existing.code)
        if not old.is_over or None in state.seats or not old.allows.rematch:
            raise refusals.NotPlaying(_("Only a match that is over can be played again."))
        require_meeting(user, *state.people)
        others = _others_to_ask(state, user, options) if old.allows.between_people else []
        limits.NEW_MATCHES.spend(user.pk)
        columns: dict[str, Any] = {"rematch_of": old, "first_seat": old.first_seat}
        seats = [
            Seat(number=seat.number, user=seat.user, level=seat.level, name=seat.name)
            for seat in state.taken
            if seat.level or seat.number == number or not old.allows.between_people
        ]
        if old.seat_count > 2:
            columns |= {"first_seat": next_seat(old.first_seat, old.seat_count), "called": others}
        elif others:
            seats[0].number, columns["invited"] = 1 - number, others[0]
        events.publish(events.match_topic(code), {"type": "offer"})
        return takeovers.repeat(new_matches.create(Mode(old.mode), options, seats, **columns), old)


def _others_to_ask(state: MatchState, user: User, options: Options) -> list[User]:
    others, unwanted = [], blocked_with(user.pk)
    for seat in state.taken:
        if seat.level or seat.user == user:
            continue
        if seat.user is None or not seat.user.is_active or seat.user_id in unwanted:
            raise refusals.Forbidden(_("You cannot play this player."))
        bots.require_ability(seat.user, options)
        others.append(seat.user)
    return others


def take_seat(state: MatchState, user: User) -> MatchState:
    """Fill an empty seat of a locked match."""
    number = state.seats.index(None)
    if state.match.seat_count > 2 and state.match.rematch_of_id:  # everyone keeps their colour
        number = user.seats.get(match=state.match.rematch_of_id).number
        state.match.calls.filter(user=user).delete()
        events.publish(events.user_topic(user.pk), {"type": "match", "code": state.match.code})
    state.seats[number] = Seat.objects.create(match=state.match, number=number, user=user)
    state.match.listed &= not user.is_private
    if earlier := state.match.rematch_of:
        events.publish(events.match_topic(earlier.code), {"type": "offer"})
    if None not in state.seats:
        flow.begin_match(state)
    return flow.save_change(state)


def _is_welcome(match: Match, user: User) -> bool:
    if match.invited_id:
        return match.invited_id == user.pk
    return not match.rematch_of_id or user.seats.filter(match=match.rematch_of_id).exists()
