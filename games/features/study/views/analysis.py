"""The analysis board."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.coach.solver import survey
from games.features.study.display import overlay
from games.features.study.display.sandbox import colour_names, sandbox_context
from games.features.study.queries import thought_on
from games.features.study.services import coaching
from games.features.study.views.positions import continued, fields_of, position_in
from games.features.study.views.thinking import survey_words
from games.labels import START_CHOICES
from games.referee import thinking
from games.web.engine_use import count_question, wait_for
from games.web.typed import whole_number
from games.web.visitors import player, visible_match

SURVEY_MILLISECONDS = 1_500
MAX_BRANCHES = 6


@require_safe
def board(request: HttpRequest) -> HttpResponse:
    final = position_in(request.GET)
    thinking.pool.wake()
    shown = final.at(whole_number(request.GET, "ply", final.ply))
    others = [continued(final.at(0), code) for code in request.GET.getlist("other")[:MAX_BRANCHES]]
    context = sandbox_context(shown, colour_names())
    context["game"] |= {
        "lines": final.lines,
        "ply": shown.ply,
        "others": [other.lines for other in others],
        "mostOthers": MAX_BRANCHES,
    }
    context |= {
        "record": {"lines": final.lines},
        "ply": shown.ply,
        "fields": fields_of(shown),
        "starts": START_CHOICES,
    }
    return render(request, "study/analysis.html", context)


@require_POST
def shapes(request: HttpRequest) -> HttpResponse:
    return JsonResponse(overlay.shapes_of(position_in(request.POST)))


@require_POST
def values(request: HttpRequest) -> HttpResponse:
    position = position_in(request.POST)
    count_question(request)
    coaching.admit(request.user.pk, position)
    thought = thought_on(position)
    found = thought.found(position.turn) if thought else None
    found = found or wait_for(thinking.ask, SURVEY_MILLISECONDS, survey, position)
    return JsonResponse(survey_words(position, found))


@require_POST
def play_on(request: HttpRequest) -> HttpResponse:
    position = position_in(request.POST)
    code = request.POST.get("source")
    source = visible_match(request, code).match if code else None
    return redirect(coaching.try_again(player(request), position, source).match)
