"""Preset phrases. They are shown once and never stored."""

from games.labels import PHRASES
from games.queries.people import are_blocked, may_meet
from games.queries.state import load
from games.runtime import events, limits, refusals


def say(code: str, user_id: int | None, phrase: object) -> None:
    state = load(code)
    seat = state.require_seat(user_id)
    if not isinstance(phrase, str) or phrase not in PHRASES:
        raise refusals.Malformed
    limits.PHRASES.spend(user_id)
    is_blocked = any(are_blocked(user_id, other.user_id) for other in state.others(seat))
    if not is_blocked and may_meet(*state.people):
        events.publish(events.match_topic(code), {"type": "phrase", "seat": seat, "phrase": phrase})
