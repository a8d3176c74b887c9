"""The banner that shows challenges and rematch offers on every page."""

from contextlib import suppress
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.features.lobby.display import banner_context
from games.runtime import refusals
from games.services import endings
from games.web.visitors import from_htmx, visible_match


@require_safe
@never_cache
def banner(request: HttpRequest) -> HttpResponse:
    try:
        path = urlsplit(request.headers.get("HX-Current-URL", "")).path
    except ValueError:
        path = ""
    return render(request, "lobby/invitations.html", banner_context(request.user.pk, path))


@require_POST
def decline(request: HttpRequest, code: str) -> HttpResponse:
    """Unlike cancelling on the match's page, this leaves the visitor where they are."""
    visible_match(request, code)
    with suppress(refusals.NotPlaying):  # accepted in another tab
        endings.cancel(code, request.user.pk)
    return redirect("invitations" if from_htmx(request) else "home")
