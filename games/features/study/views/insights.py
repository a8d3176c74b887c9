"""What a player keeps getting wrong."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.features.study import insights, limits
from games.features.study.display.insights import insights_context
from games.features.study.models import reviews_topic
from games.features.study.services import reviews
from games.features.study.views.own_puzzles import own_context
from games.web.visitors import from_htmx


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    """A POST, which the page sends by itself, has the rounds that are left reviewed."""
    if request.user.pk:
        limits.INSIGHTS.spend(request.user.pk)
    played = insights.outings(request.user.pk)
    if request.method == "POST":
        reviews.leave_for_idle_time(outing.round.pk for outing in played if outing.is_awaited)
        if not from_htmx(request):
            return redirect("insights")
    template = "study/insights_body.html" if from_htmx(request) else "study/insights.html"
    context = insights_context(played) | {"has_asked": request.method == "POST"}
    context |= {"most_rounds": insights.MOST_ROUNDS, "topic": reviews_topic(request.user.pk)}
    return render(request, template, context | ({} if from_htmx(request) else own_context(request)))
