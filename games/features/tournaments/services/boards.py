"""A pairing's match: opening it, and ending one that its players will not."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.features.tournaments.queries import UNOPENED, attending, is_present
from games.features.tournaments.services.locking import announce, locked_night
from games.features.tournaments.services.nights import require_host
from games.models import Due, Ending, Entrant, Line, Match, Mode, Pairing, Seat, Status, Tournament
from games.queries.state import MatchState
from games.rules.match import TIMEOUTS_TO_FORFEIT, idle_limit
from games.runtime import refusals
from games.services import endings, rooms
from games.services.locking import locked
from games.services.options import Options

# With no clock, a player's first line is waited for this long.
NO_SHOW_AFTER = timedelta(minutes=10)
# A page that was waiting this shortly before a match began was sent to it.
SENT_WITHIN = timedelta(seconds=30)


def options_of(night: Tournament) -> Options:
    basics = {"rows": night.rows, "cols": night.cols, "turn_seconds": night.turn_seconds}
    return Options(**(night.options or basics | {"rounds_to_win": 1}))


def seat(night: Tournament, first: Entrant, second: Entrant) -> Match:
    seats = [
        Seat(number=number, user_id=entrant.user_id, name=entrant.name)
        for number, entrant in enumerate((first, second))
    ]
    if night.classroom_id:  # pupils are entered wherever they are, so the clock waits for them
        for taken in seats:
            taken.away = True
    mode = Mode.TOURNAMENT if night.has_rounds else Mode.CLUB
    return rooms.create(mode, options_of(night), seats).match


def open_board(night_id: int, pairing_id: int) -> None:
    """A bye is won, and whoever has left by now loses, without a match."""
    with locked_night(night_id) as night:
        pairing = Pairing.objects.filter(UNOPENED, pk=pairing_id).first()
        if pairing and not night.is_over:
            sides = [pk for pk in (pairing.first_id, pairing.second_id) if pk]
            here = attending(night).in_bulk(sides)
            if len(here) == 2:
                pairing.match = seat(night, *(here[pk] for pk in sides))
            else:
                pairing.unplayed, pairing.awarded = True, next(map(sides.index, here), None)
            pairing.save()


def settle(night: Tournament, user_id: int | None, code: str, winner: int | None) -> None:
    """The host's word on a stuck match. With no winner, both lose."""
    require_host(night, user_id)
    with locked(code) as state:
        if not (pairing := night.pairings.filter(match=state.match)).exists():
            raise refusals.UnknownMatch
        if state.match.status != Status.PLAYING:
            raise refusals.NotPlaying(_("That match has already ended, and its result stands."))
        _stop(state, winner)
        pairing.update(unplayed=False, awarded=None)  # even if the winner never came


def neglected(now: datetime) -> list[str]:
    """The matches in which somebody may have failed to show."""
    playing = Match.objects.filter(status=Status.PLAYING, mode=Mode.TOURNAMENT)
    late = Q(seats__timeouts__gte=TIMEOUTS_TO_FORFEIT)
    unbegun = Q(due_for=Due.IDLE, due_at__lt=_no_show_before(now), round_number=1)
    unbegun &= Q(rounds__movers__in=["", "0"])
    return list(playing.filter(late | unbegun).values_list("code", flat=True).distinct())


def call_no_show(code: str, now: datetime) -> None:
    """While one has run out of timeouts and the other is running out, both get their last one."""
    with locked(code) as state:
        match, missed = state.match, [it.timeouts for it in state.taken]
        if match.status != Status.PLAYING:
            return
        is_unbegun = match.round_number == 1 and state.round and state.round.ply < 2
        is_late = match.due_at and match.due_at < _no_show_before(now)
        if min(missed) >= TIMEOUTS_TO_FORFEIT:
            _stop(state, None)
        elif max(missed) >= TIMEOUTS_TO_FORFEIT and min(missed) == 0:
            endings.forfeit(state, missed.index(max(missed)), Ending.CLAIMED)
        elif match.due_for == Due.IDLE and is_unbegun and is_late:
            _stop(state, _one_who_came(state))


def _no_show_before(now: datetime) -> datetime:
    """A board with no clock and an earlier deadline than this has waited long enough."""
    return now + idle_limit(None) - NO_SHOW_AFTER


def note_ending(state: MatchState) -> None:
    """The wait for a first line runs out for one seat, but the other may be absent too."""
    if state.match.mode not in (Mode.CLUB, Mode.TOURNAMENT):
        return
    pairing = Pairing.objects.filter(match=state.match)
    for night_id, round_ in pairing.values_list("night", "round"):
        ran_out = round_ and state.round and state.round.ending in (Ending.TIME, Ending.NO_SHOW)
        is_cancelled = state.match.status == Status.CANCELLED
        if (
            ran_out
            and not is_cancelled
            and not Line.objects.filter(round__match=state.match).exists()
        ):
            pairing.update(unplayed=True, awarded=_one_who_came(state))
        announce(night_id)


def _one_who_came(state: MatchState) -> int | None:
    """The seat that was waiting for the other to draw, if its player showed any sign."""
    assert state.round is not None
    number, pairing = 1 - state.round.turn, Pairing.objects.get(match=state.match)
    entrant = pairing.second if number else pairing.first
    assert entrant is not None
    if pairing.night.classroom_id:
        return None if state.seat(number).away and not entrant.by_api else number
    lately = timezone.now() - state.match.created_at + SENT_WITHIN
    drew = Line.objects.filter(round__match=state.match, seat=number, automatic=False).exists()
    return number if drew or entrant.by_api or is_present(entrant, lately) else None


def _stop(state: MatchState, winner: int | None) -> None:
    """Nobody earned this on the board, so no rating changes."""
    state.match.rated = False
    if winner is None:
        endings.close_room(state, Status.ABANDONED)
    else:
        endings.forfeit(state, 1 - winner, Ending.NO_SHOW)
