"""A tournament as its players and spectators see it."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from games.features.tournaments.display.overview import Overview
from games.features.tournaments.models import Entrant, Pairing, Tournament
from games.features.tournaments.queries import is_host, look_up
from games.features.tournaments.services import entrants
from games.runtime import refusals
from games.runtime.addresses import address_of
from games.web.visitors import from_htmx, known_user, player, visible_match

JUST_ENDED = timedelta(minutes=1)


def visible_tournament(request: HttpRequest, code: str) -> tuple[Tournament, Entrant | None]:
    return look_up(code, address_of(request), request.user.pk)


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    """With `?waiting` it leads to the player's board. Without, they may be here to leave it."""
    tournament, entrant = visible_tournament(request, code)
    if entrant and "waiting" in request.GET:
        boards = Pairing.objects.of(entrant).in_play().values_list("match__code", flat=True)
        if board := boards.first():
            return redirect("match", board)
    return _page(request, tournament, entrant)


@require_safe
@never_cache
def chart(request: HttpRequest, code: str) -> HttpResponse:
    tournament, _entrant = visible_tournament(request, code)
    if not tournament.round:
        return redirect(tournament)
    context = {"tournament": tournament, "overview": Overview(tournament)}
    return render(request, "tournaments/chart_page.html", context)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    tournament, entrant = visible_tournament(request, code)
    name = request.POST.get("name", "")
    try:
        entrants.join(tournament, player(request), name)
    except refusals.Malformed as refusal:
        return _page(request, tournament, entrant, 422, name=name, name_error=refusal.detail)
    return redirect(_waiting_url(tournament))


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    tournament, entrant = visible_tournament(request, code)
    if entrant:
        entrants.leave(entrant)
    return redirect(tournament)


@require_safe
@never_cache
def back_from_match(request: HttpRequest, code: str) -> HttpResponse:
    """A finished board asks this by itself. An old one, opened from history, is told to stay."""
    state = visible_match(request, code)
    state.require_seat(request.user.pk)
    pairing = Pairing.objects.filter(match=state.match).select_related("tournament").first()
    if pairing is None:
        raise refusals.NotFound
    tournament, ended_at = pairing.tournament, state.match.ended_at
    if not from_htmx(request):
        return redirect(_waiting_url(tournament) if ended_at else tournament)
    pairs_on = tournament.is_running and tournament.rules.needs_presence
    if ended_at and (pairs_on or timezone.now() - ended_at < JUST_ENDED):
        return HttpResponseClientRedirect(_waiting_url(tournament))
    return HttpResponse(status=204)


def _waiting_url(tournament: Tournament) -> str:
    """A round may open before the page does."""
    return f"{tournament.get_absolute_url()}?waiting"


def _page(
    request: HttpRequest,
    tournament: Tournament,
    entrant: Entrant | None,
    status: int = 200,
    **extra: object,
) -> HttpResponse:
    overview, user = Overview(tournament), known_user(request)
    card = entrant and overview.card(entrant)
    if entrant and card and card.waits:
        entrants.keep_waiting(tournament, entrant)
    context = {
        "tournament": tournament,
        "overview": overview,
        "page_address": tournament.get_absolute_url(),
        "card": card,
        "hosts": is_host(tournament, request.user.pk),
        "why_shut": "" if entrant else entrants.why_shut(tournament, None),
        "name": user.name if user and not user.is_guest else "",
    }
    return render(request, "tournaments/player.html", context | extra, status=status)
