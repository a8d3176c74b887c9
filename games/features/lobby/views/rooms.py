"""Open rooms, matches to watch, and finding a player by name."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from games.features.lobby.queries import lobby
from games.queries.people import named_account
from games.runtime import events, refusals
from games.services import rooms
from games.services.options import COIN, Options
from games.web.typed import MAX_TYPED
from games.web.visitors import from_htmx, player


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def page(request: HttpRequest) -> HttpResponse:
    if from_htmx(request):
        return _render(request, "lobby/lobby_lists.html")
    return _render(request, "lobby/lobby.html")


@require_POST
def open_public_room(request: HttpRequest) -> HttpResponse:
    return redirect(rooms.open_room(player(request), Options(listed=True), COIN).match)


@require_safe
def find_player(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("name", "")[:MAX_TYPED]
    try:
        return redirect(named_account(typed.strip(), request.user.pk))
    except refusals.NotFound as refusal:
        return _render(request, "lobby/lobby.html", 404, name=typed, error=refusal.detail)


def _render(
    request: HttpRequest, template: str, status: int = 200, **extra: object
) -> HttpResponse:
    open_rooms, live = lobby(request.user.pk)
    context = {
        "rooms": open_rooms,
        "live": live,
        "topics": [events.LOBBY, *(events.match_topic(state.match.code) for state in live)],
        "fresh_for": 60,  # a match that falls quiet, or resumes, is no event of the lobby's
    }
    return render(request, template, context | extra, status=status)
