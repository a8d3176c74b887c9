"""The panels that this feature puts on the core's pages."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from games.features.notifications import browsers, keys, queries, sessions
from games.models import PushSubscription

NOT_WHEN_SHARED = _("Notifications cannot be turned on at a shared computer.")


def waiting_count(context: dict[str, Any]) -> str:
    if (request := context.get("request")) is None or not hasattr(request, "user"):
        return ""
    matches = queries.open_matches(request.user.pk)
    on_show = context["match"].code if "table" in context and "match" in context else ""
    shown = {
        "codes": [match.code for match in matches if match.waits],
        "elsewhere": sum(match.waits for match in matches if match.code != on_show),
        "on_show": on_show,
        "has_others": any(match.code != on_show for match in matches),
    }
    return render_to_string("notifications/waiting.html", shown)


def menu(context: dict[str, Any]) -> str:
    session = getattr(context.get("request"), "session", None)
    if session is not None and sessions.is_shared(session):
        return ""
    return render_to_string("notifications/menu.html")


def beneath_board(context: dict[str, Any]) -> str:
    """A slow game offers push. Any board of a subscriber says when it is being looked at."""
    request, match = context["request"], context["match"]
    involved = {match.invited_id, *(seat.user_id for seat in context["seats"])} - {None}
    if request.user.pk not in involved or not match.allows.between_people or match.is_over:
        return ""
    if not (match.is_slow or PushSubscription.objects.filter(user=request.user.pk).exists()):
        return ""
    switch = switch_context(request) if match.is_slow else {}
    return render_to_string("notifications/beneath_board.html", context | switch)


def switch_context(request: HttpRequest) -> dict[str, Any]:
    if sessions.is_shared(request.session):
        return {"no_push": NOT_WHEN_SHARED}
    subscription = browsers.own_subscription(request)
    return {
        "push_key": keys.public_text(),
        "endpoint": subscription.endpoint if subscription else "",
    }
