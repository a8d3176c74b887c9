"""The steps of a match's life, for services that already hold its lock."""

import secrets
from random import Random

from django.utils import timezone

from games import signals
from games.models import Due, Ending, Line, Match, Outcome, Round, Seat, Status, User, prepared
from games.queries.state import MatchState
from games.rules import Position, Start
from games.rules import match as rules
from games.rules.clock import Clock
from games.rules.quick_start import quick_start
from games.rules.seats import leader
from games.runtime import events
from games.services import mail, ratings, standings
from games.services.locking import locked
from games.services.scheduling import schedule

_rng = Random()


def begin_match(state: MatchState) -> None:
    """Every seat is taken."""
    match = state.match
    if match.coin_flip:
        _flip_coin(state)
    users = [seat.user for seat in state.with_users().taken]
    if match.seat_count > 2:
        end_calls(state)
    match.status = Status.PLAYING
    match.rated = match.rated and all(user and not user.is_guest for user in users)
    match.invited = None
    begin_round(state)
    signals.match_began.send(Match, state=state)


def tell_invited(state: MatchState, what: str) -> None:
    for user_id in state.invited_ids:
        events.publish(events.user_topic(user_id), {"type": what, "code": state.match.code})


def end_calls(state: MatchState) -> None:
    """The match waits no longer."""
    tell_invited(state, "withdrawn")
    if state.calls:
        state.match.calls.all().delete()
        state.calls.clear()


def release_earlier(match: Match) -> None:
    """It is a rematch no longer, so the earlier match's players can offer another."""
    if earlier := match.rematch_of:
        match.rematch_of = None
        events.publish(events.match_topic(earlier.code), {"type": "offer"})


def begin_round(state: MatchState) -> None:
    match, start = state.match, Start(state.match.start)
    match.round_number += 1
    first = rules.starter(match.round_number, match.alternate, match.seat_count, match.first_seat)
    given: tuple[int, ...] = ()
    if start == Start.QUICK:
        given = quick_start(match.board, _rng, state.round.position.given if state.round else ())
    position = Position.opening(match.board, start, first, given, match.seat_count)
    for seat in state.taken:
        if seat.left:
            position = position.without(seat.number)
    state.round = Round(
        match=match, number=match.round_number, first=position.turn, began_at=timezone.now()
    )
    state.round.remember(position)
    if match.clock_seconds:
        state.round.set_clock(
            Clock.full(match.clock_seconds, match.clock_increment, match.seat_count)
        )
    state.round.save()
    schedule(state)
    announce_turn(state)
    _tell_players(state)


def announce_turn(state: MatchState) -> None:
    mail.announce_turn(state)
    signals.turn_began.send(Match, state=state)


def add_line(round_: Round, position: Position, automatic: bool = False) -> None:
    """Store the last line of `position`."""
    ply, seat, clock = position.ply - 1, position.movers[-1], round_.clock
    prepared.insert(
        Line(
            round_id=round_.pk,
            ply=ply,
            number=position.lines[-1],
            seat=seat,
            time_left=clock.banks[seat] if clock else None,
            automatic=automatic,
        )
    )
    round_.remember(position)
    if automatic:
        round_.automatic = f"{round_.automatic} {ply}".strip()
    rarely = ("automatic", "banks") if automatic or clock else ()
    prepared.update(round_, "drawn", "movers", "owners", "turn", *rarely)


def end_round(state: MatchState, winner: int | None, ending: Ending) -> None:
    """The match ends too, if this point decides it or no more rounds are allowed."""
    score_round(state, winner, ending)
    match = state.match
    if rules.Score(match.rounds_to_win, state.points).winner is not None:
        end_match(state, Status.FINISHED, winner, Ending.PLAYED)
    elif match.round_number >= rules.MAX_ROUNDS and match.allows.played_here:
        out = [seat.number for seat in state.taken if seat.left]
        end_match(state, Status.FINISHED, leader(state.points, out), Ending.PLAYED)
    else:
        schedule(state)
        signals.round_ended.send(Match, state=state)


def score_round(state: MatchState, winner: int | None, ending: Ending) -> None:
    round_ = state.live_round
    assert round_ is not None
    round_.winner, round_.ending, round_.ended_at = winner, ending, timezone.now()
    round_.counts = standings.round_counts(round_)
    round_.save(update_fields=["winner", "ending", "ended_at", "counts"])
    if winner is not None:
        state.seat(winner).points += 1
        prepared.update(state.seat(winner), "points")
    standings.credit_round(state, round_)


def end_match(
    state: MatchState, status: Status, winner: int | None = None, ending: Ending = Ending.STOPPED
) -> None:
    match = state.match
    match.status, match.winner, match.ending = status, winner, ending
    match.ended_at = timezone.now()
    if round_ := state.live_round:
        round_.ending, round_.ended_at = Ending.STOPPED, match.ended_at
        round_.save(update_fields=["ending", "ended_at"])
    for seat in state.taken:
        seat.outcome = outcome(status, winner, seat.number, bool(seat.left))
        seat.level_beaten = level_beaten(match, seat)
        prepared.update(seat, "outcome", "level_beaten")
    schedule(state)
    _tell_players(state)
    standings.credit_match(state)
    ratings.rate_match(state)
    signals.match_ended.send(Match, state=state)


def outcome(status: str, winner: int | None, seat: int, has_left: bool = False) -> Outcome:
    if status in (Status.WAITING, Status.PLAYING):
        return Outcome.OPEN
    if status == Status.CANCELLED:
        return Outcome.CANCELLED
    if winner is None:
        return Outcome.LOST if has_left else Outcome.UNDECIDED
    return Outcome.WON if winner == seat else Outcome.LOST


def level_beaten(match: Match, seat: Seat) -> str:
    if not match.allows.assistance or match.winner != seat.number:
        return ""
    if match.seat_count > 2 or not rules.can_beat_a_level(match.board, match.start):
        return ""
    if match.rounds.filter(assisted=True).exists():
        return ""
    return match.seats.exclude(number=seat.number).get().level


def save_change(state: MatchState) -> MatchState:
    """Store the match under a new version, and have every watcher fetch it whole."""
    state.match.version += 1
    state.match.save()
    _announce(state, {"type": "state"})
    if state.match.allows.between_people:
        events.publish(events.LOBBY, {"type": "changed"})
    return state


def save_progress(state: MatchState, line: events.Event | None = None) -> None:
    """Like `save_change` for a new deadline and at most one line, which watchers are just told."""
    state.match.version += 1
    prepared.update(state.match, "version", "due_at", "due_for", "due_after")
    announce_progress(state, line)


def announce_progress(state: MatchState, line: events.Event | None = None) -> None:
    _announce(state, {"type": "progress", "progress": state.progress, "line": line})


def _announce(state: MatchState, event: events.Event) -> None:
    match = state.match
    event["version"] = match.version
    if match.due_for == Due.COMPUTER:
        event["computer"] = True
    events.publish(events.match_topic(match.code), event)


def _tell_players(state: MatchState) -> None:
    """Their other pages, and their event streams, look at this match again."""
    for seat in state.taken:
        if seat.user_id:
            event = {"type": "match", "code": state.match.code}
            events.publish(events.user_topic(seat.user_id), event)


def _flip_coin(state: MatchState) -> None:
    """Two players with screens of their own change seats, so that the first seat starts."""
    match = state.match
    if match.seat_count > 2 or match.allows.one_owner:
        match.first_seat = secrets.randbelow(match.seat_count)
    elif secrets.randbits(1):
        # Updating in place would break the constraints half-way.
        Seat.objects.filter(match=match).delete()
        state.seats.reverse()
        for number, seat in enumerate(state.taken):
            seat.number = number
            seat.save(force_insert=True)


def refresh_open_matches(user: User) -> None:
    """Show a changed name on the boards where it stands."""
    for code in Seat.objects.open().filter(user=user).codes():
        with locked(code) as state:
            save_change(state)
