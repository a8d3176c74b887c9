"""What the ladder shows on other pages."""

from typing import Any

from django import template

from games.display.players import Player
from games.engine.levels import LEVELS, STRONGEST_LEVEL
from games.features.ladder import queries
from games.features.ladder.display import Opponent, opponent
from games.models import Match, Outcome, User
from games.queries import duels

register = template.Library()


@register.simple_tag
def suggested_opponent(user: User) -> Opponent:
    return opponent(duels.suggested_level(user.pk))


@register.inclusion_tag("ladder/after_match.html")
def next_on_the_ladder(match: Match, players: list[Player]) -> dict[str, Any]:
    seats = [player.seat for player in players if player.seat]
    person = next((seat.user_id for seat in seats if seat.user_id), None)
    if (duel := duels.duel_in(seats, person)) is None:
        return {}
    return {
        "match": match,
        "may_climb": duel.own.outcome == Outcome.WON and duel.level != STRONGEST_LEVEL,
        "needs_lesson": duel.own.outcome == Outcome.LOST and queries.losses_in_a_row(duel),
    }


@register.inclusion_tag("ladder/profile.html")
def levels_beaten(account: User) -> dict[str, Any]:
    beaten = queries.beaten_levels(account.pk)
    return {"opponents": [opponent(it) for it in LEVELS if it in beaten], "total": len(LEVELS)}
