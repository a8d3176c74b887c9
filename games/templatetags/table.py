"""What a match's table says beyond its context."""

from typing import Any, NamedTuple

from django import template

from games.display.faces import face
from games.engine.levels import DEFAULT_LEVEL, PLAIN_LEVELS
from games.labels import LEVEL_NAMES
from games.models import Ending, Match, Round, Status
from games.rules.clock import Clock

register = template.Library()
register.filter("face", face)


class Outcome(NamedTuple):
    kind: str
    winner: int | None


@register.simple_tag
def outcome_for(match: Match, round_: Round, plays: str) -> Outcome | None:
    """How the match, or else its latest round, ended for the viewer who plays these seats.

    Those who watch, or share one device, see it from the winner's side.
    """
    if match.status == Status.FINISHED:
        winner = match.winner
    elif match.status == Status.PLAYING and round_.ending not in ("", Ending.STOPPED):
        winner = round_.winner
    else:
        return None
    if winner is None:
        return Outcome("tied", None)
    return Outcome("lost" if plays and str(winner) not in plays else "won", winner)


@register.filter
def are_all_members(players: list[dict[str, Any]]) -> bool:
    """False once one of them has been deleted or banned."""
    seats = [player["seat"] for player in players]
    return all(seat.level or seat.name or (seat.user and seat.user.is_active) for seat in seats)


@register.filter
def bank_of(clock: Clock, seat: int) -> str:
    return str(clock.banks[seat])


@register.simple_tag
def levels_for_a_crowd() -> list[tuple[str, object, bool]]:
    """Each level that plays three or four, its name, and whether it is the default."""
    return [(key, LEVEL_NAMES[key], key == DEFAULT_LEVEL) for key in PLAIN_LEVELS]
