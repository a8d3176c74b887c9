"""Making a match. Those against the computer, and on one device, begin at once."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, repeat
from typing import Any

from django.utils.translation import gettext as _

from games import signals
from games.engine.levels import DEFAULT_LEVEL, LEVELS, PLAIN_LEVELS
from games.labels import LEVEL_NAMES, SEAT_COLOURS
from games.models import Call, Match, Mode, Outcome, Seat, User
from games.names import MAX_NAME, tidy_name
from games.queries.state import MatchState, load
from games.runtime import limits, refusals
from games.services import flow
from games.services.locking import exclusive, writing
from games.services.options import COIN, GUEST, HOST, Options


def create(
    mode: Mode, options: Options, seats: list[Seat], called: Sequence[User] = (), **columns: Any
) -> MatchState:
    """With every seat taken, the match begins at once. Those `called` are asked to take one."""
    if any(seat.user.is_private for seat in seats if options.listed and seat.user):
        options = replace(options, listed=False)
    with writing():
        match = Match.objects.create(mode=mode, **options.within(mode).columns(), **columns)
        for seat in seats:
            seat.match = match
        Seat.objects.bulk_create(seats)
        Call.objects.bulk_create(Call(match=match, user=user) for user in called)
        state = load(match.code)
        if None not in state.seats:
            flow.begin_match(state)
        else:
            flow.schedule(state)
        if state.invited_ids:
            flow.tell_invited(state, "challenge")
            signals.player_invited.send(Match, state=state)
        return flow.save_change(state)


def once(user: User, press: object, begin: Callable[[], MatchState]) -> MatchState:
    """A second request from the same press finds the match that the first one made."""
    with exclusive(f"beginning {user.pk}"):
        latest = user.seats.order_by("-match").values_list("match__code", "outcome").first()
        if latest and latest[1] == Outcome.OPEN and limits.was_noted(user.pk, press, latest[0]):
            return load(latest[0])
        state = begin()
        limits.is_repeat(user.pk, press, state.match.code)
        return state


def play_computer(
    user: User,
    options: Options,
    level: str = DEFAULT_LEVEL,
    first: str = HOST,
    computers: Sequence[str] = (),
) -> MatchState:
    """`level` takes every other seat that `computers` leaves."""
    levels = [level] * (options.seat_count - 1 - len(computers)) + list(computers)
    seats = computer_seats(levels, options.seat_count)
    limits.NEW_MATCHES.spend(user.pk)
    number, columns = place_host(first, swaps=options.seat_count == 2)
    if number:
        seats[0].number = 0
    seats.insert(0, Seat(number=number, user=user))
    return create(Mode.COMPUTER, options, seats, **columns)


def play_local(
    user: User,
    options: Options,
    names: Sequence[str] = ("", ""),
    first: str = HOST,
    computers: Sequence[str] = (),
) -> MatchState:
    machines = computer_seats(computers, options.seat_count)
    limits.NEW_MATCHES.spend(user.pk)
    seats = [
        Seat(number=number, name=tidy_name(typed)[:MAX_NAME] or str(colour))
        for number, typed, colour in zip(
            range(options.seat_count - len(machines)),
            chain(names, repeat("")),
            SEAT_COLOURS,
            strict=False,
        )
    ]
    seats[0].user = user
    return create(Mode.LOCAL, options, seats + machines, **place_host(first, swaps=False)[1])


def computer_seats(levels: Sequence[str], seat_count: int) -> list[Seat]:
    """The last seats of a table. The solver knows only the game for two."""
    if len(levels) >= seat_count:
        raise refusals.Malformed(_("Leave a seat for yourself."))
    allowed = LEVELS if seat_count == 2 else PLAIN_LEVELS
    if not set(levels) <= set(LEVELS):
        raise refusals.Malformed(_("The levels are %s.") % ", ".join(LEVELS))
    if not set(levels) <= set(allowed):
        strongest = LEVEL_NAMES[allowed[-1]]
        raise refusals.Malformed(_("With more than two players, the top level is %s.") % strongest)
    begin = seat_count - len(levels)
    return [Seat(number=number, level=level) for number, level in enumerate(levels, begin)]


def place_host(first: str, swaps: bool) -> tuple[int, dict[str, Any]]:
    """The host's seat, and the match's columns. Where seats swap, seat 0 always starts."""
    later = int(first == GUEST)
    return later * swaps, {"coin_flip": first == COIN, "first_seat": 0 if swaps else later}
