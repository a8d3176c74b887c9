"""Quick match. A waiter is a waiting match, whose owner is present."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import Exists
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Mode, Seat, Status, User
from games.models.match import SeatQuerySet
from games.models.presence import heard_since
from games.queries.people import blocked_with, may_meet
from games.queries.presence import at_the_board
from games.queries.state import MatchState, load
from games.rules.rating import close_enough
from games.runtime import events, limits, refusals
from games.services import endings, new_matches, presence, rooms
from games.services.locking import exclusive, locked
from games.services.options import Options

# A request keeps a waiter in the queue this long.
FRESH_FOR = timedelta(seconds=15)
PAIRING = "quick match"


def seek(user: User, options: Options) -> MatchState:
    """The match this user is paired into, or now waits in. Asking again gives the same one."""
    if user.is_bot:
        raise refusals.Forbidden(_("Bots play by challenge."))
    options = replace(options, rated=True, listed=not user.is_private).within(Mode.QUICK)
    with exclusive(PAIRING):
        if waiting := _waiters().filter(user=user).first():
            if Options.of(waiting.match) == options:
                return keep_waiting(waiting.match.code, user.pk)
            endings.cancel(waiting.match.code, user.pk)
        elif paired := _just_paired(user):
            return paired
        if state := _pair(user, options, timedelta()):
            return state
        limits.NEW_MATCHES.spend(user.pk)
        seats = [Seat(number=0, user=user)]
        state = new_matches.create(Mode.QUICK, options, seats, coin_flip=True)
        presence.note_request(user.pk, events.match_topic(state.match.code), FRESH_FOR)
        return state


def keep_waiting(code: str, user_id: int) -> MatchState:
    """For a waiter with no socket."""
    presence.note_request(user_id, events.match_topic(code), FRESH_FOR)
    return look_again(code, user_id)


def look_again(code: str, user_id: int) -> MatchState:
    """The window of ratings widens as a waiter waits."""
    with exclusive(PAIRING), locked(code) as own:
        match, now = own.match, timezone.now()
        if not is_waiter(own, user_id):
            return own
        paired = _pair(User.objects.get(pk=user_id), Options.of(match), now - match.created_at)
        if paired is None:
            return own
        match.moved_to = paired.match.code
        endings.close_room(own, Status.CANCELLED)
        return paired


def is_waiter(state: MatchState, user_id: int | None) -> bool:
    match = state.match
    in_queue = match.mode == Mode.QUICK and match.status == Status.WAITING and not match.invited_id
    return in_queue and state.seat_of(user_id) is not None


def forgotten(since: datetime) -> list[str]:
    """The matches of waiters who have not been here since then."""
    lately = at_the_board().filter(heard_since(since))
    return _waiters().filter(~Exists(lately), match__created_at__lt=since).codes()


def _waiters() -> SeatQuerySet:
    return Seat.objects.select_related("match", "user").filter(
        match__mode=Mode.QUICK, match__status=Status.WAITING, match__invited=None
    )


def _pair(user: User, options: Options, waited: timedelta) -> MatchState | None:
    now = timezone.now()
    same_options = {f"match__{name}": value for name, value in options.columns().items()}
    del same_options["match__listed"]  # a pupil's never is
    waiters = _waiters().filter(Exists(at_the_board().responsive()), **same_options)
    fitting = [
        (abs(seat.user.rating - user.rating), seat.match_id, seat.match.code)
        for seat in waiters.exclude(user__in={user.pk} | blocked_with(user.pk))
        if seat.user
        and close_enough(
            user.glicko, seat.user.glicko, max(waited, now - seat.match.created_at).total_seconds()
        )
        and may_meet(user, seat.user)
    ]
    for _gap, _age, code in sorted(fitting):
        with locked(code) as state:
            if state.match.status == Status.WAITING:  # it may have been cancelled meanwhile
                return rooms.take_seat(state, user)
    return None


def _just_paired(user: User) -> MatchState | None:
    """A polling client may ask again without having heard of its pairing."""
    recent = Seat.objects.open().filter(user=user, match__mode=Mode.QUICK, match__round_number=1)
    for seat in recent.select_related("match").order_by("-match")[:1]:
        state = load(seat.match.code)
        round_ = state.live_round
        if round_ and str(seat.number) not in round_.movers:
            return state
    return None
