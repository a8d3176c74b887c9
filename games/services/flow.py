"""The steps of a match's life, for services that already hold its lock."""

import secrets
from datetime import timedelta

from django.utils import timezone

from games.models import Due, Ending, Line, Match, Outcome, Round, Seat, Status, prepared
from games.queries.state import MatchState
from games.rules import Position, Start
from games.rules import match as rules
from games.runtime import events
from games.services import hooks, mail, standings

# The pause before each of the computer's lines, so that the eye can follow.
COMPUTER_PACE = timedelta(milliseconds=450)
COMPUTER_CHAIN_PACE = timedelta(milliseconds=170)


def begin_match(state: MatchState) -> None:
    """Both seats are taken."""
    match = state.match
    if match.coin_flip and secrets.randbits(1):
        _swap_seats(state)
    users = [seat.user for seat in state.with_users().taken]
    match.status = Status.PLAYING
    match.rated = match.rated and all(user and not user.is_guest for user in users)
    match.invited = match.seen_at = None
    begin_round(state)
    for user in filter(None, users):
        events.publish(events.user_topic(user.pk), {"type": "match", "code": match.code})


def begin_round(state: MatchState, first: int | None = None) -> None:
    match = state.match
    match.round_number += 1
    if first is None:
        first = rules.starter(match.round_number, match.alternate)
    state.round = Round(match=match, number=match.round_number, first=first)
    state.round.remember(Position.opening(match.board, Start(match.start), first))
    state.round.save()
    schedule(state)
    mail.announce_turn(state)


def add_line(round_: Round, position: Position, automatic: bool = False) -> None:
    """Store the last line of `position`."""
    ply = position.ply - 1
    prepared.insert(
        Line(
            round_id=round_.pk,
            ply=ply,
            number=position.lines[-1],
            seat=position.movers[-1],
            automatic=automatic,
        )
    )
    round_.remember(position)
    if automatic:
        round_.automatic = f"{round_.automatic} {ply}".strip()
    prepared.update(round_, "drawn", "movers", "automatic", "owners", "turn")


def end_round(state: MatchState, winner: int | None, ending: Ending) -> None:
    """The match ends too, if this point decides it."""
    score_round(state, winner, ending)
    if rules.Score(state.match.rounds_to_win, state.points).winner is None:
        schedule(state)
    else:
        end_match(state, Status.FINISHED, winner, Ending.PLAYED)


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
        seat.outcome = outcome(status, winner, seat.number)
        seat.level_beaten = level_beaten(match, seat)
        prepared.update(seat, "outcome", "level_beaten")
    schedule(state)
    for follow in hooks.match_ended:
        follow(state)


def outcome(status: str, winner: int | None, seat: int) -> Outcome:
    if status in (Status.WAITING, Status.PLAYING):
        return Outcome.OPEN
    if status == Status.CANCELLED:
        return Outcome.CANCELLED
    if winner is None:
        return Outcome.UNDECIDED
    return Outcome.WON if winner == seat else Outcome.LOST


def level_beaten(match: Match, seat: Seat) -> str:
    if not match.allows.assistance or match.winner != seat.number:
        return ""
    if match.rounds.filter(assisted=True).exists():
        return ""
    return match.seats.get(number=1 - seat.number).level


def schedule(state: MatchState) -> None:
    """Set what the referee does next, and when, counting from now."""
    match, round_ = state.match, state.live_round
    if match.is_over:
        match.due_for, match.due_at = "", None
        return
    if round_ and state.seat(round_.turn).level:
        match.due_for = Due.COMPUTER
        wait = COMPUTER_CHAIN_PACE if round_.draws_again else COMPUTER_PACE
    elif round_ and match.turn_seconds:
        seconds = rules.seconds_for_line(match.turn_seconds, round_.number, round_.ply)
        match.due_for, wait = Due.CLOCK, timedelta(seconds=seconds)
    else:
        match.due_for, wait = Due.IDLE, rules.idle_limit(match.turn_seconds)
    match.due_at = timezone.now() + wait


def save_change(state: MatchState) -> MatchState:
    """Store the match under a new version, and have every watcher fetch it whole."""
    state.match.version += 1
    state.match.save()
    _announce(state, {"type": "state"})
    return state


def save_progress(state: MatchState, line: events.Event | None = None) -> None:
    """Like `save_change` for a new deadline and at most one line, which watchers are just told."""
    state.match.version += 1
    prepared.update(state.match, "version", "due_at", "due_for")
    _announce(state, {"type": "progress", "progress": state.progress, "line": line})


def _announce(state: MatchState, event: events.Event) -> None:
    match = state.match
    event["version"] = match.version
    if match.due_for == Due.COMPUTER:
        event["computer"] = True
    events.publish(events.match_topic(match.code), event)


def _swap_seats(state: MatchState) -> None:
    # Updating in place would break the constraints half-way.
    Seat.objects.filter(match=state.match).delete()
    state.seats.reverse()
    for number, seat in enumerate(state.taken):
        seat.number = number
        seat.save(force_insert=True)
