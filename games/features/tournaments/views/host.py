"""A club night as its host runs it."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from games.display.board import board_html
from games.features.tournaments.display import progress, results_csv
from games.features.tournaments.queries import games_of, standings
from games.features.tournaments.services import nights as club
from games.features.tournaments.views.players import front_page, visible_night
from games.labels import CLOCK_NAMES
from games.models import Attendance, ClubNight, Entrant, Status
from games.queries.history import states
from games.runtime import refusals
from games.web.option_forms import SIDES, OptionsForm
from games.web.visitors import from_htmx, player, shareable_url

MAX_BOARDS = 24
DURATIONS = (5, 10, 15, 20, 30, 45, 60, 90, 120, 180)
IN_MINUTES = ngettext_lazy("%d minute", "%d minutes")


class StartForm(OptionsForm):
    """5×5 is standard here: it is quicker, and cannot be tied."""

    rounds_to_win = first = start = alternate = rated = None  # type: ignore[assignment]
    rows = forms.TypedChoiceField(label=_("Boxes down"), choices=SIDES, coerce=int, initial=5)
    cols = forms.TypedChoiceField(label=_("Boxes across"), choices=SIDES, coerce=int, initial=5)
    turn_seconds = forms.ChoiceField(
        label=_("Clock"),
        choices=[(seconds, CLOCK_NAMES[seconds]) for seconds in (10, 30, 60, 120)],
        initial=30,
    )
    minutes = forms.TypedChoiceField(
        label=_("Duration"),
        choices=lambda: [(minutes, IN_MINUTES % minutes) for minutes in DURATIONS],
        coerce=int,
        initial=30,
    )


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    title = request.POST.get("title", "")
    try:
        return redirect("club-host", club.create(player(request), title).code)
    except refusals.Malformed as refusal:
        return front_page(request, 422, title=title, title_error=refusal.detail)


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def screen(request: HttpRequest, code: str) -> HttpResponse:
    return _screen(request, _own_night(request, code), StartForm())


@require_POST
def start(request: HttpRequest, code: str) -> HttpResponse:
    night, form = _own_night(request, code), StartForm(request.POST)
    if not form.is_valid():
        return _screen(request, night, form, 422)
    club.start(night, request.user.pk, form.options(), form.cleaned_data["minutes"])
    return redirect("club-host", code)


@require_POST
def end(request: HttpRequest, code: str) -> HttpResponse:
    club.end(visible_night(request, code)[0], request.user.pk)
    return redirect("club-host", code)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def rename(request: HttpRequest, code: str, entrant_id: int) -> HttpResponse:
    entrant, error = _own_entrant(request, code, entrant_id), None
    name = request.POST.get("name", entrant.name)
    if request.method == "POST":
        try:
            club.rename(entrant, request.user.pk, name)
            return redirect("club-host", code)
        except refusals.Malformed as refusal:
            error = refusal.detail
    context = {"night": entrant.night, "entrant": entrant, "name": name, "name_error": error}
    return render(request, "tournaments/entrant.html", context, status=422 if error else 200)


@require_POST
def remove(request: HttpRequest, code: str, entrant_id: int) -> HttpResponse:
    club.remove(_own_entrant(request, code, entrant_id), request.user.pk)
    return redirect("club-host", code)


@require_safe
@never_cache
def results(request: HttpRequest, code: str) -> HttpResponse:
    night = _own_night(request, code)
    name = f"club-night-{night.created_at:%Y-%m-%d}.csv"
    return HttpResponse(
        results_csv(standings(night, games_of(night))),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _own_night(request: HttpRequest, code: str) -> ClubNight:
    night, _entrant = visible_night(request, code)
    club.require_host(night, request.user.pk)
    return night


def _own_entrant(request: HttpRequest, code: str, entrant_id: int) -> Entrant:
    entrants = _own_night(request, code).entrants.exclude(attendance=Attendance.REMOVED)
    if entrant := entrants.filter(pk=entrant_id).first():
        return entrant
    raise refusals.NotFound(_("That player is not at this club night."))


def _screen(
    request: HttpRequest, night: ClubNight, form: StartForm, status: int = 200
) -> HttpResponse:
    games = games_of(night)
    lines = standings(night, games)
    playing = [game.match_id for game in games if game.status == Status.PLAYING]
    boards = [
        (state, board_html(state.round.position, state.marks))
        for _pk, (state, _rounds) in sorted(states(playing[-MAX_BOARDS:]).items())
        if state.round
    ]
    context = {
        "night": night,
        "form": form,
        "is_host": True,
        "lines": lines,
        "boards": boards,
        "progress": progress(night, lines),
        "is_settled": night.is_over and not playing,
        "link": shareable_url(request, night.get_absolute_url()),
        "front_link": shareable_url(request, reverse("club")).partition("//")[2],
    }
    template = "tournaments/host_live.html" if from_htmx(request) else "tournaments/host.html"
    return render(request, template, context, status=status)
