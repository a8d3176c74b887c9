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
from games.features.tournaments.display.overview import Overview
from games.features.tournaments.display.wording import results_sheet
from games.features.tournaments.forms import StartForm
from games.features.tournaments.models import Attendance, Tournament
from games.features.tournaments.queries import require_host
from games.features.tournaments.services import director, hosting
from games.features.tournaments.standings import games_of, standings
from games.features.tournaments.views.players import visible_tournament
from games.models import Status
from games.queries.history import states
from games.queries.sight import name_seats
from games.runtime import events, refusals
from games.web.visitors import from_htmx, shareable_url

MAX_BOARDS = 24
# The standings stand in up to three tables side by side, so that a projector shows thirty.
ROWS_IN_A_TABLE, MOST_TABLES = 10, 3


def own_tournament(request: HttpRequest, code: str) -> Tournament:
    tournament, _entrant = visible_tournament(request, code)
    require_host(tournament, request.user.pk)
    return tournament


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def screen(request: HttpRequest, code: str) -> HttpResponse:
    return _screen(request, own_tournament(request, code), StartForm())


@require_POST
def start(request: HttpRequest, code: str) -> HttpResponse:
    tournament, form = own_tournament(request, code), StartForm(request.POST)
    if tournament.rules.is_timed and not form.is_valid():
        return _screen(request, tournament, form, 422)
    chosen = (form.options(), form.cleaned_data["minutes"]) if tournament.rules.is_timed else ()
    try:
        director.start(tournament, request.user.pk, *chosen)
    except refusals.Refusal as refusal:
        messages.error(request, str(refusal.detail))
    return redirect(tournament.get_host_url())


@require_POST
def skip_pause(request: HttpRequest, code: str) -> HttpResponse:
    director.skip_pause(tournament := own_tournament(request, code), request.user.pk)
    return redirect(tournament.get_host_url())


@require_POST
def end(request: HttpRequest, code: str) -> HttpResponse:
    hosting.end(tournament := own_tournament(request, code), request.user.pk)
    return redirect(tournament.get_host_url())


@require_safe
@never_cache
def results(request: HttpRequest, code: str, kind: str = "csv") -> HttpResponse:
    tournament = own_tournament(request, code)
    event = tournament.rules.words.file_name
    rows = results_sheet(standings(tournament, games_of(tournament)), tournament.rules)
    return spreadsheets.download(rows, f"{event}-{timezone.localdate(tournament.created_at)}", kind)


def _screen(
    request: HttpRequest, tournament: Tournament, form: StartForm, status: int = 200
) -> HttpResponse:
    overview = Overview(tournament)
    playing = [it.match_id for it in overview.games if it.match_id and it.status == Status.PLAYING]
    shown = playing[:MAX_BOARDS] if tournament.round else playing[-MAX_BOARDS:]
    boards = [state for _pk, (state, _rounds) in sorted(states(shown).items())]
    name_seats(request.user.pk, *boards)
    rows = overview.rows
    height = ceil(len(rows) / min(ceil(len(rows) / ROWS_IN_A_TABLE), MOST_TABLES)) if rows else 1
    context = {
        "tournament": tournament,
        "overview": overview,
        "form": form,
        "page_address": tournament.get_host_url(),
        "is_host": True,
        "topics": [tournament.topic, *(events.match_topic(it.match.code) for it in boards)],
        "tables": [rows[top : top + height] for top in range(0, len(rows), height)],
        "removed": [it for it in overview.entrants if it.attendance == Attendance.REMOVED],
        "boards": [
            (state, board_html(state.round.position, state.marks))
            for state in boards
            if state.round
        ],
        "link": shareable_url(request, tournament.get_absolute_url()),
        "front_link": shareable_url(request, reverse("club")).partition("//")[2],
    }
    template = "tournaments/host_live.html" if from_htmx(request) else "tournaments/host.html"
    return render(request, template, context, status=status)
