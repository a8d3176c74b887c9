"""Tags for what the community features add to every page."""

from typing import Any
from urllib.parse import urlencode

from django import template
from django.http import HttpRequest
from django.urls import reverse

from games.features.lobby.display import banner_context
from games.features.lobby.queries import expects_news
from games.models import Match, User
from games.web.visitors import shareable_url

register = template.Library()


@register.inclusion_tag("lobby/invitations.html")
def invitations(request: HttpRequest) -> dict[str, Any]:
    return banner_context(request.user.pk, request.path)


@register.filter
def has_inbox(request: HttpRequest | None) -> bool:
    """Guests cannot be challenged by name, so most need no socket."""
    if not (request and isinstance(user := getattr(request, "user", None), User)):
        return False
    if not hasattr(user, "has_inbox"):  # a page asks twice
        route = request.resolver_match
        watched = route.kwargs["code"] if route and route.url_name == "match" else ""
        vars(user)["has_inbox"] = user.has_profile or expects_news(user.pk, watched)
    return bool(vars(user)["has_inbox"])


@register.simple_tag
def preview_url(request: HttpRequest, match: Match) -> str:
    """The version is in the address because chat apps keep a picture for as long as they like."""
    position = {name: request.GET[name][:4] for name in ("round", "ply") if name in request.GET}
    query = urlencode(position | {"v": match.version})
    return shareable_url(request, f"{reverse('preview', args=[match.code])}?{query}")
