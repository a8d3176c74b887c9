"""Puzzles made of the mistakes in a player's own rounds."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.features.study import queries as coach
from games.features.study.display.exercises import exercise_context
from games.features.study.models import reviews_topic
from games.features.study.services import reviews
from games.features.study.views.attempts import attempt
from games.features.study.views.review import finished_round
from games.runtime import refusals
from games.web.typed import whole_number
from games.web.visitors import from_htmx

ROUNDS_AT_ONCE = 5


def own_context(request: HttpRequest) -> dict[str, Any]:
    user_id = request.user.pk
    return {
        "own_puzzles": coach.own_puzzles(user_id),
        "solved": coach.solved_keys(user_id),
        "topic": reviews_topic(user_id),
        "under_way": coach.reviews_under_way(user_id),
        "has_unreviewed": coach.unreviewed_setbacks(user_id).exists(),
    }


@require_safe
@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    if not from_htmx(request):
        return redirect("insights")
    return render(request, "study/own_puzzles.html", own_context(request))


@require_POST
def search(request: HttpRequest) -> HttpResponse:
    for round_ in coach.unreviewed_setbacks(request.user.pk)[:ROUNDS_AT_ONCE]:
        reviews.request(round_, request.user.pk)
    return redirect("insights")


@require_safe
def puzzle(request: HttpRequest, code: str) -> HttpResponse:
    found, solved = _puzzle(request, code), coach.solved_keys(request.user.pk)
    done = solved | {found.key}
    context = exercise_context(found.position) | {
        "puzzle": found,
        "is_solved": found.key in solved,
        "following": next(
            (it for it in coach.own_puzzles(request.user.pk) if it.key not in done), None
        ),
    }
    return render(request, "study/own_puzzle.html", context)


@require_POST
def try_puzzle(request: HttpRequest, code: str) -> HttpResponse:
    found = _puzzle(request, code)
    return attempt(request, found.position, strict=found.is_strict)


def _puzzle(request: HttpRequest, code: str) -> coach.OwnPuzzle:
    _state, _rounds, round_ = finished_round(request, code)
    if "ply" in request.GET:
        if found := coach.slip_puzzle(round_, whole_number(request.GET, "ply", 0)):
            return found
        raise refusals.NotFound(_("No mistake is proved at that line."))
    if found := coach.turning_puzzle(round_):
        return found
    raise refusals.NotFound(_("This round has no proved turning point."))
