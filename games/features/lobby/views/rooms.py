"""Open rooms, and matches to watch."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from games.display.board import board_html
from games.display.table import is_rated_for
from games.display.wording import terms
from games.features.lobby.queries import featured, lobby
from games.runtime import events
from games.services import rooms
from games.services.options import COIN, Options
from games.web.play import once
from games.web.visitors import from_htmx, known_user, player

# A match that falls quiet, or resumes, is no event of the lobby's.
QUIET_SECONDS = 60


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def page(request: HttpRequest) -> HttpResponse:
    open_rooms, live = lobby(request.user.pk)
    context = {
        "rooms": [
            (it, terms(it.match, is_rated_for(it, known_user(request)))) for it in open_rooms
        ],
        "live": live,
        "topics": [events.LOBBY, *(events.match_topic(state.match.code) for state in live)],
        "fresh_for": QUIET_SECONDS,
    }
    return render(
        request, f"lobby/{'lobby_lists' if from_htmx(request) else 'lobby'}.html", context
    )


@require_POST
def open_public_room(request: HttpRequest) -> HttpResponse:
    user = player(request)
    state = once(request, user, lambda: rooms.open_room(user, Options(listed=True), COIN))
    return redirect(state.match)


def featured_context() -> dict[str, Any]:
    state = featured()
    if state is None or state.round is None:
        return {"topics": [events.LOBBY]}
    return {
        "state": state,
        "board": board_html(state.round.position, state.marks),
        "topics": [events.LOBBY, events.match_topic(state.match.code)],
    }


@require_safe
@never_cache
def featured_board(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/featured.html", featured_context())
