"""The review of a finished round."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HTMX_STOP_POLLING

from games.coach.review import Review, positions_of
from games.display.replay import replay_context
from games.features.study.display import review as words
from games.features.study.display.graph import graph_of
from games.features.study.display.overlay import shapes_of
from games.features.study.queries import stored_review
from games.features.study.services import reviews
from games.features.study.views.positions import analysis_url, fields_of
from games.models import Round
from games.queries.state import MatchState
from games.referee.thinking import pool
from games.runtime import refusals
from games.runtime.addresses import address_of
from games.web.typed import whole_number
from games.web.visitors import match_with_rounds


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    """Asks for no engine work itself, as chat apps fetch links. Its script does, by `begin`."""
    state, rounds, round_ = finished_round(request, code)
    final, findings = round_.position, _findings(state, round_)
    ply = whole_number(request.GET, "ply", findings["turning_ply"] or final.ply)
    context = replay_context(state, rounds, round_, ply) | {
        "shapes": [shapes_of(position) for position in positions_of(final)],
        "fields": fields_of(final.at(max(0, min(ply, final.ply) - 1))),
        "analysis_url": analysis_url(final),
    }
    return render(request, "study/review.html", context | findings)


@require_POST
def begin(request: HttpRequest, code: str) -> HttpResponse:
    _state, _rounds, round_ = finished_round(request, code)
    reviews.request(round_, request.user.pk or address_of(request))
    return HttpResponse(status=204)


@require_safe
@never_cache
def progress(request: HttpRequest, code: str) -> HttpResponse:
    state, _rounds, round_ = finished_round(request, code)
    findings = _findings(state, round_)
    status = HTMX_STOP_POLLING if findings["review"].is_complete else 200
    return render(request, "study/findings.html", findings, status=status)


def finished_round(request: HttpRequest, code: str) -> tuple[MatchState, list[Round], Round]:
    """The match, its finished rounds, and the one asked for: by default the latest."""
    state, rounds = match_with_rounds(request, code)
    rounds = [round_ for round_ in rounds if round_.is_over]
    number = whole_number(request.GET, "round", len(rounds) or 1)
    if number == state.match.round_number and state.live_round:
        raise refusals.Refusal(_("A round can be reviewed once it is over."))
    if not 1 <= number <= len(rounds):
        raise refusals.NotFound(_("This match has no such round."))
    return state, rounds, rounds[number - 1]


def _findings(state: MatchState, round_: Round) -> dict[str, Any]:
    stored = stored_review(round_)
    review = Review(round_.position, stored.progress.verdicts if stored else ())
    findings = {
        "match": state.match,
        "round": round_,
        "names": state.names,
        "review": review,
        "is_requested": stored is not None,
        "is_warm": pool.is_warm,
        "graph": graph_of(review),
        "frames": json.dumps(words.frames_of(review, state.names), ensure_ascii=False),
        "mistakes": [(step, state.names[step.seat]) for step in review.mistakes],
        "turning_ply": review.turning_point.ply + 1 if review.turning_point else 0,
    }
    if review.is_complete:
        findings["summary"] = f"{words.summary(review, state.names)} {words.reach(review)}"
    return findings
