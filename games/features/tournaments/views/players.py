"""A club night as its players see it."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRedirect, HttpResponseStopPolling

from games.features.tournaments.display import player_sentence, progress
from games.features.tournaments.queries import games_of, look_up, standings
from games.features.tournaments.services import nights as club
from games.models import Attendance, ClubNight, Entrant, Pairing
from games.runtime import refusals
from games.runtime.addresses import address_of
from games.web.typed import MAX_TYPED, code_in
from games.web.visitors import from_htmx, known_user, player, visible_match

OWN_NIGHTS = 10
JUST_ENDED = timedelta(minutes=1)


def visible_night(request: HttpRequest, code: str) -> tuple[ClubNight, Entrant | None]:
    return look_up(code, address_of(request), request.user.pk)


@require_safe
@never_cache
def front(request: HttpRequest) -> HttpResponse:
    """Hosting a night, or entering its code as people type it."""
    typed = request.GET.get("code", "")[:MAX_TYPED]
    if not typed:
        return front_page(request)
    try:
        return redirect(visible_night(request, code_in(typed, "/club/"))[0])
    except refusals.NotFound as refusal:
        return front_page(request, 404, code=typed, code_error=refusal.detail)


def front_page(request: HttpRequest, status: int = 200, **extra: object) -> HttpResponse:
    user, context = known_user(request), extra
    if user:
        entries = user.entries.select_related("night").exclude(night__host=user)
        nights = [entry.night for entry in entries.order_by("-pk")[:OWN_NIGHTS]]
        nights += user.hosted_nights.order_by("-pk")[:OWN_NIGHTS]
        context["nights"] = sorted(nights, key=lambda night: -night.pk)
    return render(request, "tournaments/front.html", context, status=status)


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def page(request: HttpRequest, code: str) -> HttpResponse:
    night, entrant = visible_night(request, code)
    return _page(request, night, entrant)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    night, entrant = visible_night(request, code)
    name = request.POST.get("name", "")
    try:
        club.join(night, player(request), name)
    except refusals.Malformed as refusal:
        return _page(request, night, entrant, 422, name=name, name_error=refusal.detail)
    return redirect(night)


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    night, entrant = visible_night(request, code)
    if entrant:
        club.leave(entrant)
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
    if not from_htmx(request):
        return redirect(pairing.night)
    ended_at = state.match.ended_at
    if ended_at and (pairing.night.is_running or timezone.now() - ended_at < JUST_ENDED):
        return HttpResponseClientRedirect(pairing.night.get_absolute_url())
    return HttpResponseStopPolling()


def _page(
    request: HttpRequest,
    night: ClubNight,
    entrant: Entrant | None,
    status: int = 200,
    **extra: object,
) -> HttpResponse:
    lines, user = standings(night, games_of(night)), known_user(request)
    own = next((line for line in lines if line.entrant == entrant), None)
    is_free = own is not None and not own.playing and not night.is_over
    waits = is_free and entrant is not None and entrant.attendance == Attendance.IN
    is_poll = from_htmx(request)
    # Only a page that was waiting is sent on: one opened during a match may be there to leave.
    if is_poll and own and own.playing and "waiting" in request.GET:
        return HttpResponseClientRedirect(reverse("match", args=[own.playing]))
    if own and waits:
        club.keep_waiting(own.entrant)
    context = {
        "night": night,
        "entrant": entrant,
        "own": own,
        "waits": waits,
        "lines": lines,
        "progress": progress(night, lines),
        "sentence": entrant and player_sentence(night, entrant, own),
        "is_settled": night.is_over and not any(line.playing for line in lines),
        "name": user.name if user and not user.is_guest else "",
    }
    template = "tournaments/player_live.html" if is_poll else "tournaments/player.html"
    return render(request, template, context | extra, status=status)
