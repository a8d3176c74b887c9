"""A tournament as its players and spectators see it."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRedirect, HttpResponseStopPolling

from games.features.tournaments.display.overview import Overview
from games.features.tournaments.queries import IN_PLAY, is_host, look_up, pairings_of
from games.features.tournaments.services import nights
from games.models import Attendance, Entrant, Pairing, Tournament
from games.runtime import refusals
from games.runtime.addresses import address_of
from games.web.visitors import from_htmx, known_user, player, visible_match

JUST_ENDED = timedelta(minutes=1)


def visible_night(request: HttpRequest, code: str) -> tuple[Tournament, Entrant | None]:
    return look_up(code, address_of(request), request.user.pk)


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def page(request: HttpRequest, code: str) -> HttpResponse:
    """With `?waiting` it leads to the player's board. Without, they may be here to leave it."""
    night, entrant = visible_night(request, code)
    if entrant and "waiting" in request.GET:
        board = pairings_of(entrant).filter(IN_PLAY).values_list("match__code", flat=True).first()
        if board:
            go = HttpResponseClientRedirect if from_htmx(request) else redirect
            return go(reverse("match", args=[board]))
        if from_htmx(request) and entrant.attendance == Attendance.IN and not night.is_over:
            nights.keep_waiting(entrant)  # for a client with no socket; there is nothing to swap
            return HttpResponse(headers={"HX-Reswap": "none"})
    return _page(request, night, entrant)


@require_safe
@never_cache
def chart(request: HttpRequest, code: str) -> HttpResponse:
    night, _entrant = visible_night(request, code)
    if not night.round:
        return redirect(night)
    context = {"night": night, "overview": Overview(night)}
    return render(request, "tournaments/chart_page.html", context)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    night, entrant = visible_night(request, code)
    name = request.POST.get("name", "")
    try:
        nights.join(night, player(request), name)
    except refusals.Malformed as refusal:
        return _page(request, night, entrant, 422, name=name, name_error=refusal.detail)
    return redirect(_waiting_url(night))


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    night, entrant = visible_night(request, code)
    if entrant:
        nights.leave(entrant)
    return redirect(night)


@require_safe
@never_cache
def back_from_match(request: HttpRequest, code: str) -> HttpResponse:
    """A finished board asks this by itself. An old one, opened from history, is told to stay."""
    state = visible_match(request, code)
    state.require_seat(request.user.pk)
    pairing = Pairing.objects.filter(match=state.match).select_related("night").first()
    if pairing is None:
        raise refusals.NotFound
    night, ended_at = pairing.night, state.match.ended_at
    if not from_htmx(request):
        return redirect(_waiting_url(night) if ended_at else night)
    pairs_on = night.is_running and not night.has_rounds
    if ended_at and (pairs_on or timezone.now() - ended_at < JUST_ENDED):
        return HttpResponseClientRedirect(_waiting_url(night))
    return HttpResponseStopPolling()


def _waiting_url(night: Tournament) -> str:
    """A round may open before the page does. A club night pairs only those who are on it."""
    return night.get_absolute_url() + "?waiting" * night.has_rounds


def _page(
    request: HttpRequest,
    night: Tournament,
    entrant: Entrant | None,
    status: int = 200,
    **extra: object,
) -> HttpResponse:
    overview, user = Overview(night), known_user(request)
    card = entrant and overview.card(entrant)
    if entrant and card and card.waits:
        nights.keep_waiting(entrant)
    context = {
        "night": night,
        "overview": overview,
        "card": card,
        "hosts": is_host(night, request.user.pk),
        "why_shut": "" if entrant else nights.why_shut(night, None),
        "name": user.name if user and not user.is_guest else "",
    }
    template = "tournaments/player_live.html" if from_htmx(request) else "tournaments/player.html"
    return render(request, template, context | extra, status=status)
