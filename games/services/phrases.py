"""Preset phrases. They are shown once and never stored."""

from games.labels import PHRASES
from games.models import Mode, User
from games.queries.people import blocked_with, may_meet
from games.queries.state import MatchState, load
from games.runtime import events, limits, refusals


def may_speak(state: MatchState, user_id: int | None) -> bool:
    """Whoever watches a private match was given its link, so is among friends."""
    match = state.match
    return state.seat_of(user_id) is not None or (match.mode == Mode.PRIVATE and not match.listed)


def say(code: str, user_id: int | None, phrase: object, address: str = "") -> None:
    state = load(code)
    if not may_speak(state, user_id):
        raise refusals.NotYourSeat
    if not isinstance(phrase, str) or phrase not in PHRASES:
        raise refusals.Malformed
    limits.PHRASES.spend(user_id or address)
    seat, speaker = state.seat_of(user_id), User.objects.filter(pk=user_id or 0).first()
    if seat is None:
        limits.WATCHERS_PHRASES.spend(code)
    is_blocked = speaker and blocked_with(speaker.pk) & {it.user_id for it in state.taken}
    if not is_blocked and may_meet(speaker, *state.people):
        # A pupil's name stays out of a room that strangers may be in.
        name = speaker.name if speaker and seat is None and not speaker.is_private else ""
        event = {"type": "phrase", "seat": seat, "name": name, "phrase": phrase}
        events.publish(events.match_topic(code), event)
