"""Telling a player that staff have changed their name, on every page until they say OK."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from games.features.moderation import services
from games.web.visitors import known_user, next_url


def banner(context: dict[str, Any]) -> str:
    user = context.get("request") and known_user(context["request"])
    if user and user.renamings.exists():
        return render_to_string("moderation/renamed.html", context)
    return ""


@require_POST
def acknowledge(request: HttpRequest) -> HttpResponse:
    if user := known_user(request):
        services.acknowledge_rename(user)
    return redirect(next_url(request))
