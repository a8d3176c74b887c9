"""Making matches and taking seats."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from games.engine.levels import DEFAULT_LEVEL, LEVELS
from games.models import Match, Mode, Outcome, Seat, Status, User
from games.names import MAX_NAME, tidy_name
from games.queries.people import are_blocked
from games.queries.state import MatchState, load
from games.runtime import events, limits, refusals
from games.services import flow
from games.services.locking import locked, writing
from games.services.options import COIN, GUEST, HOST, Options


def open_room(
    host: User, options: Options, first: str = HOST, invited: User | None = None
) -> MatchState:
    """A room for whoever has its link, or for `invited` alone."""
    _count_new_match(host)
    open_rooms = Seat.objects.filter(user=host, outcome=Outcome.OPEN, match__status=Status.WAITING)
    with writing():
        if open_rooms.count() >= limits.scaled(limits.MAX_OPEN_ROOMS):
            raise refusals.TooFast(_("You have too many open rooms. Cancel one first."))
        seat = Seat(number=int(first == GUEST), user=host)
        return create(Mode.PRIVATE, options, [seat], coin_flip=first == COIN, invited=invited)


def play_computer(
    user: User, options: Options, level: str = DEFAULT_LEVEL, first: str = HOST
) -> MatchState:
    if level not in LEVELS:
        raise refusals.Malformed(_("The levels are %s.") % ", ".join(LEVELS))
    _count_new_match(user)
    number = int(first == GUEST)
    seats = [Seat(number=number, user=user), Seat(number=1 - number, level=level)]
    return create(Mode.COMPUTER, replace(options, listed=True), seats, coin_flip=first == COIN)


def play_local(user: User, options: Options, names: tuple[str, str] = ("", "")) -> MatchState:
    _count_new_match(user)
    first, second = (
        tidy_name(name)[:MAX_NAME] or fallback
        for name, fallback in zip(names, (_("Blue"), _("Orange")), strict=True)
    )
    seats = [Seat(number=0, user=user, name=first), Seat(number=1, name=second)]
    return create(Mode.LOCAL, options, seats)


def join(code: str, user: User) -> MatchState:
    with locked(code) as state:
        match = state.match
        if state.seat_of(user.pk) is not None:
            return state
        if len(state.taken) == 2 or match.invited_id not in (None, user.pk):
            raise refusals.MatchFull
        if match.status != Status.WAITING:
            raise refusals.NotPlaying(_("This room has closed."))
        if are_blocked(user.pk, state.taken[0].user_id):
            raise refusals.Forbidden(_("You cannot play this player."))
        if match.mode == Mode.QUICK and not match.invited_id:
            raise refusals.MatchFull(_("This seat is filled by Quick match."))
        return take_seat(state, user)


def rematch(code: str, user: User) -> MatchState:
    """The new match. Between two people it waits until the other asks too."""
    with locked(code) as state:
        old, number = state.match, state.require_seat(user.pk)
        if existing := Match.objects.filter(rematch_of=old).first():
            return join(existing.code, user)
        if not old.is_over or len(state.taken) < 2 or not old.allows.rematch:
            raise refusals.NotPlaying(_("Only a match that is over can be played again."))
        _count_new_match(user)
        opponent = state.seat(1 - number).user
        if not old.allows.between_people:
            seats = [
                Seat(number=seat.number, user=seat.user, level=seat.level, name=seat.name)
                for seat in state.taken
            ]
        elif opponent is None or are_blocked(user.pk, opponent.pk):
            raise refusals.Forbidden(_("You cannot play this player."))
        else:
            seats = [Seat(number=1 - number, user=user)]
        events.publish(events.match_topic(code), {"type": "offer"})
        invited = opponent if len(seats) == 1 else None
        return create(Mode(old.mode), Options.of(old), seats, rematch_of=old, invited=invited)


def create(mode: Mode, options: Options, seats: list[Seat], **columns: Any) -> MatchState:
    """With two seats the match begins at once."""
    with writing():
        match = Match.objects.create(mode=mode, **options.within(mode).columns(), **columns)
        for seat in seats:
            seat.match = match
        Seat.objects.bulk_create(seats)
        state = load(match.code)
        if len(seats) == 2:
            flow.begin_match(state)
        else:
            flow.schedule(state)
        if invited := match.invited_id:
            events.publish(events.user_topic(invited), {"type": "challenge", "code": match.code})
        return flow.save_change(state)


def take_seat(state: MatchState, user: User) -> MatchState:
    """Fill the empty seat of a locked match."""
    number = state.seats.index(None)
    state.seats[number] = Seat.objects.create(match=state.match, number=number, user=user)
    if earlier := state.match.rematch_of:
        events.publish(events.match_topic(earlier.code), {"type": "offer"})
    flow.begin_match(state)
    return flow.save_change(state)


def _count_new_match(user: User) -> None:
    limits.NEW_MATCHES.spend(user.pk)
