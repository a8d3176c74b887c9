"""A pairing's match: opening it, and ending one that its players will not."""

from datetime import datetime, timedelta

from django.db.models import F, Q
from django.utils.translation import gettext as _

from games.features.tournaments.models import Entrant, Pairing, Tournament
from games.features.tournaments.queries import require_host
from games.features.tournaments.services.locking import announce, locked_tournament
from games.models import Due, Ending, Line, Match, Mode, Presence, Seat, Status
from games.models.match import new_code
from games.queries.state import MatchState
from games.rules.match import TIMEOUTS_TO_FORFEIT, idle_limit
from games.runtime import events, refusals
from games.services import endings, new_matches, presence
from games.services.locking import locked

# With no clock, a player's first line is waited for this long.
NO_SHOW_AFTER = timedelta(minutes=10)
# A page that was waiting this shortly before a match began was sent to it.
SENT_WITHIN = timedelta(seconds=30)


def open_board(tournament_id: int, pairing_id: int) -> None:
    """A bye is won, and whoever has left by now loses, without a match."""
    with locked_tournament(tournament_id) as tournament:
        pairing = Pairing.objects.unopened().filter(pk=pairing_id).first()
        if pairing is None or tournament.is_over:
            return
        sides = [pk for pk in (pairing.first_id, pairing.second_id) if pk]
        here = tournament.entrants.attending().in_bulk(sides)
        if tournament.rules.needs_presence and not _are_ready(tournament, list(here.values())):
            pairing.delete()
            return
        if len(here) == 2:
            pairing.match = _seat(tournament, [here[pk] for pk in sides])
        else:
            pairing.unplayed, pairing.awarded = True, next(map(sides.index, here), None)
        pairing.save()


def untouched(tournament: Tournament) -> list[str]:
    return list(tournament.pairings.untouched().values_list("match__code", flat=True))


def cancel(code: str) -> None:
    """Unless somebody has drawn on it meanwhile."""
    with locked(code) as state:
        if Pairing.objects.untouched().filter(match=state.match).exists():
            endings.close_room(state, Status.CANCELLED)


def settle(tournament: Tournament, user_id: int | None, code: str, winner: int | None) -> None:
    """The host's word on a stuck match. With no winner, both lose."""
    require_host(tournament, user_id)
    with locked(code) as state:
        if not (pairing := tournament.pairings.filter(match=state.match)).exists():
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


def note_ending(state: MatchState) -> None:
    """The wait for a first line runs out for one seat, but the other may be absent too."""
    match = state.match
    if match.mode not in (Mode.CLUB, Mode.TOURNAMENT):
        return
    for pairing in Pairing.objects.filter(match=match).select_related("tournament"):
        ran_out = state.round and state.round.ending in (Ending.TIME, Ending.NO_SHOW)
        drawn = Line.objects.filter(round__match=match)
        if pairing.round and ran_out and match.status != Status.CANCELLED and not drawn.exists():
            pairing.unplayed, pairing.awarded = True, _one_who_came(state)
            pairing.save(update_fields=["unplayed", "awarded"])
        announce(pairing.tournament)


def give_back(gap: timedelta) -> None:
    """After an outage. With no clock, the wait for a first line is reckoned from this deadline."""
    boards = Match.objects.filter(status=Status.PLAYING, mode=Mode.TOURNAMENT)
    boards.filter(due_for=Due.IDLE).update(due_at=F("due_at") + gap)


def _are_ready(tournament: Tournament, pair: list[Entrant]) -> bool:
    """Still, since a restart or another process may have come between pairing and seating."""
    user_ids = [entrant.user_id for entrant in pair]
    looking = Presence.objects.attentive().filter(place=tournament.topic, user__in=user_ids)
    playing = tournament.pairings.in_play().filter(Q(first__in=pair) | Q(second__in=pair))
    return looking.values("user").distinct().count() == 2 and not playing.exists()


def _seat(tournament: Tournament, entrants: list[Entrant]) -> Match:
    code, user_ids = new_code(), [entrant.user_id for entrant in entrants]
    if tournament.group_id:  # members are entered wherever they are, so the clock waits for them
        presence.expect(user_ids, events.match_topic(code))
    if tournament.rules.needs_presence:
        presence.end_requests(user_ids, tournament.topic)
    seats = [Seat(number=at, user_id=it.user_id, name=it.name) for at, it in enumerate(entrants)]
    return new_matches.create(tournament.rules.mode, tournament.options, seats, code=code).match


def _no_show_before(now: datetime) -> datetime:
    """A board with no clock and an earlier deadline than this has waited long enough."""
    return now + idle_limit(None) - NO_SHOW_AFTER


def _one_who_came(state: MatchState) -> int | None:
    """The seat that was waiting for the other to draw, if its player showed any sign."""
    assert state.round is not None
    match, number = state.match, 1 - state.round.turn
    pairing = Pairing.objects.get(match=match)
    entrant = pairing.second if number else pairing.first
    assert entrant is not None
    drew = Line.objects.filter(round__match=match, seat=number, automatic=False)
    places = [events.match_topic(match.code), pairing.tournament.topic]
    own = Presence.objects.filter(user=entrant.user_id, place__in=places)
    came = (
        entrant.by_api or drew.exists() or own.seen_since(match.created_at - SENT_WITHIN).exists()
    )
    return number if came else None


def _stop(state: MatchState, winner: int | None) -> None:
    """Nobody earned this on the board, so no rating changes."""
    state.match.rated = False
    if winner is None:
        endings.close_room(state, Status.ABANDONED)
    else:
        endings.forfeit(state, 1 - winner, Ending.NO_SHOW)
