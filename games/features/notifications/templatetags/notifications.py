"""What notifications show on other pages."""

from typing import Any

from django import template
from django.http import HttpRequest

from games.features.notifications import browsers, queries
from games.models import Match, Seat

register = template.Library()


@register.inclusion_tag("notifications/waiting.html")
def waiting_count(request: HttpRequest, on_show: str = "") -> dict[str, Any]:
    """`on_show` is the code of the board on this page."""
    count = queries.waiting_count(request.user.pk, on_show)
    return count | {"on_show": on_show, "elsewhere": len(set(count["waiting"]) - {on_show})}


@register.inclusion_tag("notifications/beneath_board.html")
def push_switch(request: HttpRequest, match: Match, seats: list[Seat]) -> dict[str, Any]:
    """A slow game offers push to its players."""
    involved = {match.invited_id, *(seat.user_id for seat in seats)} - {None}
    is_on = match.is_slow and match.allows.between_people and not match.is_over
    return browsers.switch_context(request) if is_on and request.user.pk in involved else {}
