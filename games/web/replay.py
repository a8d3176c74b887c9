from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.display.replay import replay_context
from games.queries.sight import name_seats
from games.runtime import refusals
from games.web.typed import whole_number
from games.web.visitors import match_with_rounds


@require_safe
def replay(request: HttpRequest, code: str) -> HttpResponse:
    state, rounds = match_with_rounds(request, code)
    if not rounds:
        return redirect(state.match)
    number = whole_number(request.GET, "round", 1)
    if not 1 <= number <= len(rounds):
        raise refusals.NotFound(_("This match has no such round."))
    name_seats(request.user.pk, state)
    context = replay_context(state, rounds, rounds[number - 1], whole_number(request.GET, "ply", 0))
    return render(request, "match/replay.html", context)
