"""What the host can do about one player."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.features.tournaments.models import Entrant, Pairing
from games.features.tournaments.queries import entrants_of
from games.features.tournaments.services import boards, entrants
from games.features.tournaments.views.host import own_tournament
from games.runtime import refusals

WINNERS = {"0": 0, "1": 1, "neither": None}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def rename(request: HttpRequest, code: str, entrant_id: int) -> HttpResponse:
    entrant, error = _own_entrant(request, code, entrant_id), None
    name = request.POST.get("name", entrant.name)
    if request.method == "POST":
        try:
            entrants.rename(entrant, request.user.pk, name)
            return redirect(entrant.tournament.get_host_url())
        except refusals.Malformed as refusal:
            error = refusal.detail
    pairing = Pairing.objects.of(entrant).in_play().first()
    named = {it.pk: it for it in entrants_of(entrant.tournament)} if pairing else {}
    context = {
        "tournament": entrant.tournament,
        "entrant": entrant,
        "pairing": pairing,
        "sides": pairing and [named[pk] for pk in (pairing.first_id, pairing.second_id) if pk],
        "is_final": entrants.is_final(entrant.tournament),
        "name": name,
        "name_error": error,
    }
    return render(request, "tournaments/entrant.html", context, status=422 if error else 200)


@require_POST
def remove(request: HttpRequest, code: str, entrant_id: int) -> HttpResponse:
    entrants.remove(entrant := _own_entrant(request, code, entrant_id), request.user.pk)
    return redirect(entrant.tournament.get_host_url())


@require_POST
def bring_back(request: HttpRequest, code: str, entrant_id: int) -> HttpResponse:
    entrants.bring_back(entrant := _own_entrant(request, code, entrant_id), request.user.pk)
    return redirect(entrant.tournament.get_host_url())


@require_POST
def settle(request: HttpRequest, code: str) -> HttpResponse:
    tournament, winner = own_tournament(request, code), request.POST.get("winner", "")
    if winner not in WINNERS:
        raise refusals.Malformed
    boards.settle(tournament, request.user.pk, request.POST.get("match", ""), WINNERS[winner])
    return redirect(tournament.get_host_url())


def _own_entrant(request: HttpRequest, code: str, entrant_id: int) -> Entrant:
    for entrant in entrants_of(own_tournament(request, code)):
        if entrant.pk == entrant_id:
            return entrant
    raise refusals.NotFound(_("That player is not in this tournament."))
