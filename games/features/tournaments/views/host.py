"""A tournament as its host runs it."""

from math import ceil

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from games.display import spreadsheets
from games.display.board import board_html
from games.features.tournaments.display import results_sheet
from games.features.tournaments.display.overview import Overview
from games.features.tournaments.queries import games_of, standings
from games.features.tournaments.services import director, nights
from games.features.tournaments.views.forms import StartForm
from games.features.tournaments.views.players import visible_night
from games.models import Attendance, Status, Tournament
from games.queries.history import states
from games.queries.sight import name_seats
from games.runtime import refusals
from games.web.visitors import from_htmx, shareable_url

MAX_BOARDS = 24
# The standings stand in up to three tables side by side, so that a projector shows thirty.
ROWS_IN_A_TABLE, MOST_TABLES = 10, 3


def own_night(request: HttpRequest, code: str) -> Tournament:
    night, _entrant = visible_night(request, code)
    nights.require_host(night, request.user.pk)
    return night


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def screen(request: HttpRequest, code: str) -> HttpResponse:
    return _screen(request, own_night(request, code), StartForm())


@require_POST
def start(request: HttpRequest, code: str) -> HttpResponse:
    night, form = own_night(request, code), StartForm(request.POST)
    if night.has_rounds:
        try:
            director.start(night, request.user.pk)
        except refusals.Refusal as refusal:
            messages.error(request, str(refusal.detail))
    elif form.is_valid():
        nights.start(night, request.user.pk, form.options(), form.cleaned_data["minutes"])
    else:
        return _screen(request, night, form, 422)
    return redirect(night.get_host_url())


@require_POST
def skip_pause(request: HttpRequest, code: str) -> HttpResponse:
    director.skip_pause(night := own_night(request, code), request.user.pk)
    return redirect(night.get_host_url())


@require_POST
def end(request: HttpRequest, code: str) -> HttpResponse:
    nights.end(night := own_night(request, code), request.user.pk)
    return redirect(night.get_host_url())


@require_safe
@never_cache
def results(request: HttpRequest, code: str, kind: str = "csv") -> HttpResponse:
    night = own_night(request, code)
    event = "tournament" if night.has_rounds else "club-night"
    rows = results_sheet(standings(night, games_of(night)), night.format)
    return spreadsheets.download(rows, f"{event}-{timezone.localdate(night.created_at)}", kind)


def _screen(
    request: HttpRequest, night: Tournament, form: StartForm, status: int = 200
) -> HttpResponse:
    overview = Overview(night)
    playing = [it.match_id for it in overview.games if it.match_id and it.status == Status.PLAYING]
    shown = playing[:MAX_BOARDS] if night.has_rounds else playing[-MAX_BOARDS:]
    boards = [state for _pk, (state, _rounds) in sorted(states(shown).items())]
    name_seats(request.user.pk, *boards)
    rows = overview.rows
    height = ceil(len(rows) / min(ceil(len(rows) / ROWS_IN_A_TABLE), MOST_TABLES)) if rows else 1
    context = {
        "night": night,
        "overview": overview,
        "form": form,
        "is_host": True,
        "tables": [rows[top : top + height] for top in range(0, len(rows), height)],
        "removed": [it for it in overview.entrants if it.attendance == Attendance.REMOVED],
        "boards": [
            (state, board_html(state.round.position, state.marks))
            for state in boards
            if state.round
        ],
        "link": shareable_url(request, night.get_absolute_url()),
        "front_link": shareable_url(request, reverse("club")).partition("//")[2],
    }
    template = "tournaments/host_live.html" if from_htmx(request) else "tournaments/host.html"
    return render(request, template, context, status=status)
