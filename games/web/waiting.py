"""The waiting room: what it shows to whom, and the parts of it that update themselves."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.display.table import is_rated_for
from games.engine.levels import DEFAULT_LEVEL, PLAIN_LEVELS
from games.labels import LEVEL_NAMES
from games.models import Mode, Status
from games.queries.people import circle_of
from games.queries.presence import others_about
from games.queries.state import MatchState
from games.runtime import refusals
from games.services import guests, quick
from games.web.visitors import from_htmx, known_user, player, visible_match


def waiting_context(request: HttpRequest, state: MatchState) -> dict[str, Any]:
    match, user = state.match, known_user(request)
    if match.status != Status.WAITING:
        return {}
    is_room, seated = match.mode == Mode.PRIVATE, state.seat_of(request.user.pk) is not None
    may_fill = seated and match.seat_count > 2
    is_seeking = quick.is_waiter(state, request.user.pk)
    return {
        "is_inviting": match.is_open_room and seated,
        "is_rated": is_rated_for(state, user),
        "is_public": match.is_open_room and match.listed,
        "is_within_class": circle_of([user]) is not None and not match.invited_id,
        "may_be_named": is_room and not seated and (user is None or user.is_guest),
        "levels": [(it, LEVEL_NAMES[it], it == DEFAULT_LEVEL) for it in PLAIN_LEVELS if may_fill],
        "is_seeking": is_seeking,
        "others": others_about(player(request)) if is_seeking else 0,
    }


@require_POST
def name_host(request: HttpRequest, code: str) -> HttpResponse:
    state = visible_match(request, code)
    state.require_seat(request.user.pk)
    user, typed, error = player(request), request.POST.get("name", ""), None
    try:
        if user.is_guest and typed.strip():
            guests.name_guest(user, typed)
    except refusals.Malformed as refusal:
        if not from_htmx(request):
            raise
        error = refusal.detail
    if not from_htmx(request):
        return redirect(state.match)
    return render(request, "match/host_name_note.html", {"name": user.name, "name_error": error})


@require_safe
@never_cache
def company(request: HttpRequest, code: str) -> HttpResponse:
    visible_match(request, code).require_seat(request.user.pk)
    return render(request, "match/company.html", {"others": others_about(player(request))})
