"""The ways in: hosting, typing a code, and the lists."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.features.tournaments.forms import TournamentForm
from games.features.tournaments.models import Tournament
from games.features.tournaments.services import hosting
from games.features.tournaments.views.players import visible_tournament
from games.models.match import CODE
from games.runtime import refusals
from games.web.play import press_of
from games.web.typed import MAX_TYPED, code_in
from games.web.visitors import player


def address_for(request: HttpRequest, typed: str) -> str | None:
    """For the home page's box, where a miss may yet be a match's code."""
    code = _code_in(typed)
    if CODE.fullmatch(code) and Tournament.objects.filter(code=code).exists():
        return visible_tournament(request, code)[0].get_absolute_url()
    return None


@require_safe
@never_cache
def front(request: HttpRequest) -> HttpResponse:
    """Hosting a club night, or entering a code."""
    typed = request.GET.get("code", "")[:MAX_TYPED]
    if not typed:
        return front_page(request)
    try:
        return redirect(visible_tournament(request, _code_in(typed))[0])
    except refusals.NotFound as refusal:
        return front_page(request, 404, code=typed, code_error=refusal.detail)


def front_page(request: HttpRequest, status: int = 200, **extra: object) -> HttpResponse:
    return render(
        request, "tournaments/front.html", extra | {"page_address": reverse("club")}, status=status
    )


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    title = request.POST.get("title", "")
    try:
        return _host(request, title, hosting.Plan("club"))
    except refusals.Malformed as refusal:
        return front_page(request, 422, title=title, title_error=refusal.detail)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_tournament(request: HttpRequest) -> HttpResponse:
    form = TournamentForm(request.POST)
    if request.method == "POST" and form.is_valid():
        try:
            return _host(request, form.cleaned_data["title"], form.plan())
        except refusals.Malformed as refusal:
            form.add_error(None, str(refusal.detail))
    status = 422 if form.errors else 200
    return render(request, "tournaments/new.html", {"form": form}, status=status)


def _host(request: HttpRequest, title: str, plan: hosting.Plan) -> HttpResponse:
    tournament = hosting.create_once(player(request), title, plan, press_of(request))
    return redirect(tournament.get_host_url())


def _code_in(typed: str) -> str:
    return code_in(typed, "/tournaments/" if "/tournaments/" in typed.lower() else "/club/")
