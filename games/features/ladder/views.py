from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.engine import matching
from games.engine.levels import LEVELS
from games.features.ladder import advice, queries, services
from games.features.ladder.display import opponent
from games.features.study.models import reviews_topic
from games.queries import duels
from games.runtime import refusals
from games.services.options import Options
from games.web.visitors import from_htmx, player, visible_match


@require_safe
@never_cache
def ladder(request: HttpRequest) -> HttpResponse:
    results = duels.results(request.user.pk)
    context = {
        "opponents": map(opponent, LEVELS),
        "suggested": opponent(matching.even_level(results)),
        "has_results": bool(results),
        "beaten": queries.beaten_levels(request.user.pk),
    }
    return render(request, "ladder/ladder.html", context)


@require_POST
def play(request: HttpRequest, level: str) -> HttpResponse:
    if level not in LEVELS:
        raise refusals.NotFound
    return redirect(services.play(player(request), level, services.ONE_ROUND))


@require_POST
def next_opponent(request: HttpRequest, code: str) -> HttpResponse:
    """The same kind of match, higher up the ladder."""
    duel = _own_duel(request, code)
    level = matching.level_after_win(duel.level, duels.suggested_level(request.user.pk))
    return redirect(services.play(player(request), level or duel.level, Options.of(duel.match)))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def lesson(request: HttpRequest, code: str) -> HttpResponse:
    """A POST has the lost rounds reviewed. The page waits for that, then names the lesson."""
    duel = _own_duel(request, code)
    if request.method == "POST":
        advice.ask_for_reviews(duel)
        return redirect("lesson-after-loss", duel.match.code)
    context = {
        "match": duel.match,
        "advice": advice.after(duel),
        "topic": reviews_topic(request.user.pk),
        "suggested": opponent(duels.suggested_level(request.user.pk)),
    }
    return render(request, f"ladder/{'advice' if from_htmx(request) else 'lesson'}.html", context)


def _own_duel(request: HttpRequest, code: str) -> duels.Duel:
    state = visible_match(request, code)
    state.require_seat(request.user.pk)
    duel = duels.duel_in(list(state.taken), request.user.pk)
    if duel is None or not state.match.is_over:
        raise refusals.Refusal(_("That is for a finished match against the computer."))
    return duel
