"""The review of a finished round."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.coach.review import positions_of
from games.display.replay import replay_context
from games.features.study import limits
from games.features.study.display.findings import findings_of
from games.features.study.display.overlay import shapes_of
from games.features.study.services import reviews
from games.features.study.services.coaching import FOR_TWO
from games.features.study.views.positions import analysis_url, fields_of
from games.models import Round
from games.queries.sight import name_seats
from games.queries.state import MatchState
from games.referee.thinking import pool
from games.runtime import refusals
from games.runtime.addresses import address_of
from games.runtime.limits import Limit
from games.web.typed import whole_number
from games.web.visitors import match_with_rounds

# Up to here a page carries the chains of every position, and costs little to refresh.
SHORT_ROUND = 100


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    """Asks for no engine work itself, as chat apps fetch links. Its script does, by `begin`."""
    state, rounds, round_ = finished_round(request, code)
    _count(request, limits.REVIEW_PAGES)
    final, findings = round_.position, _findings(request, state, round_)
    if not findings["is_requested"]:
        pool.wake()
    positions = positions_of(final) if final.ply <= SHORT_ROUND else []
    ply = whole_number(request.GET, "ply", findings["focus_ply"] or final.ply)
    context = replay_context(state, rounds, round_, ply) | {
        "shapes": [shapes_of(position) for position in positions],
        "fields": fields_of(final.at(max(0, min(ply, final.ply) - 1)))
        | {"source": state.match.code},
        "analysis_url": analysis_url(final),
    }
    return render(request, "study/review.html", context | findings)


@require_POST
def begin(request: HttpRequest, code: str) -> HttpResponse:
    _state, _rounds, round_ = finished_round(request, code)
    reviews.request(round_, request.user.pk or address_of(request))
    if "again" in request.POST:
        return redirect(reverse("review", args=[code], query={"round": round_.number}))
    return HttpResponse(status=204)


@require_safe
@never_cache
def progress(request: HttpRequest, code: str) -> HttpResponse:
    state, _rounds, round_ = finished_round(request, code)
    if round_.ply > SHORT_ROUND:
        _count(request, limits.LONG_REVIEW_POLLS)
    return render(request, "study/findings.html", _findings(request, state, round_))


def finished_round(request: HttpRequest, code: str) -> tuple[MatchState, list[Round], Round]:
    """The match, its finished rounds, and the one asked for: by default the latest."""
    state, rounds = match_with_rounds(request, code)
    if state.match.seat_count > 2:
        raise refusals.Refusal(FOR_TWO)
    rounds = [round_ for round_ in rounds if round_.is_over]
    number = whole_number(request.GET, "round", len(rounds) or 1)
    if number == state.match.round_number and state.live_round:
        raise refusals.Refusal(_("A round can be reviewed once it is over."))
    if not 1 <= number <= len(rounds):
        raise refusals.NotFound(_("This match has no such round."))
    name_seats(request.user.pk, state)
    return state, rounds, rounds[number - 1]


def asker(request: HttpRequest) -> object:
    """Those who are no users yet go by their CSRF cookie, so that a class shares no limit."""
    return request.user.pk or request.META.get("CSRF_COOKIE") or address_of(request)


def _findings(request: HttpRequest, state: MatchState, round_: Round) -> dict[str, Any]:
    return findings_of(state, round_, request.user.pk) | {"is_warm": pool.is_warm}


def _count(request: HttpRequest, limit: Limit) -> None:
    limit.spend(asker(request))
    limits.REVIEW_PAGES_FROM_ADDRESS.spend(address_of(request))
