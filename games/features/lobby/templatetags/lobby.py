from typing import Any

from django import template
from django.http import HttpRequest

from games.features.lobby.queries import call_shown, can_be_called
from games.features.lobby.views.people import last_played_context
from games.features.lobby.views.rooms import featured_context
from games.web.visitors import known_user

register = template.Library()


@register.inclusion_tag("lobby/banner.html")
def challenges(request: HttpRequest) -> dict[str, Any]:
    """Whoever cannot be called needs no banner, and no socket."""
    user = known_user(request)
    if user is None or not can_be_called(user):
        return {}
    return {"has_banner": True} | call_shown(user.pk, request.path)


@register.inclusion_tag("lobby/last_played.html")
def last_played(request: HttpRequest) -> dict[str, Any]:
    return last_played_context(known_user(request))


@register.inclusion_tag("lobby/featured.html")
def featured_board() -> dict[str, Any]:
    return featured_context()
