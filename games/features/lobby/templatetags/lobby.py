from typing import Any

from django import template
from django.http import HttpRequest

from games.features.lobby.queries import calls_shown, expects_news
from games.web.visitors import known_user

register = template.Library()


@register.inclusion_tag("lobby/banner.html")
def challenges(request: HttpRequest) -> dict[str, Any]:
    """Guests cannot be challenged by name, so most need no banner, and no socket."""
    user, route = known_user(request), request.resolver_match
    watched = route.kwargs["code"] if route and route.url_name == "match" else ""
    if user is None or not (user.has_profile or expects_news(user.pk, watched)):
        return {}
    return {"has_banner": True} | calls_shown(user.pk, request.path)
