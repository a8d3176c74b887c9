"""The home page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.display.board import board_html
from games.display.entries import headline
from games.engine.levels import PLAIN_LEVELS
from games.labels import LEVEL_NAMES, LEVEL_NOTES
from games.queries import history
from games.queries.presence import others_seeking
from games.rules import Board, Position
from games.web.play_form import SESSION_KEYS, PlayForm, remembered
from games.web.visitors import known_user

SAMPLE = Position.opening(Board(3, 3))
MATCHES_ON_TOP = 3


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    return render_page(request)


@require_safe
@never_cache
def seekers(request: HttpRequest) -> HttpResponse:
    return render(request, "home/seekers.html", {"seeking": others_seeking(known_user(request))})


def render_page(
    request: HttpRequest, sent: PlayForm | None = None, status: int = 200
) -> HttpResponse:
    """`sent` is a form that was refused."""
    user = known_user(request)
    unfinished = history.unfinished(user) if user else []
    waiting = [entry for entry in unfinished if entry.waits_on_owner][:MATCHES_ON_TOP]
    last = history.last_finished(user) if user else None
    is_new = not (last or unfinished or (user and history.played(user, user.pk).exists()))
    pictured = last or next((it for it in unfinished if it.state.round), None)
    context: dict[str, Any] = {way: remembered(request, way) for way in SESSION_KEYS}
    context |= {
        "page_address": reverse("home"),
        "levels": [
            (key, it, LEVEL_NOTES[key], key in PLAIN_LEVELS) for key, it in LEVEL_NAMES.items()
        ],
        "seeking": others_seeking(user),
        "waiting": waiting,
        "later": unfinished[len(waiting) :],
        "last": last,
        "last_headline": headline(last) if last else "",
        "pictured": pictured,
        "last_board": _picture(pictured),
        "first_board": board_html(SAMPLE, playable=True) if is_new else "",
    }
    return render(request, "home.html", context | ({sent.way: sent} if sent else {}), status=status)


def _picture(entry: history.Entry | None) -> str:
    """For the side of a wide screen."""
    round_ = entry and entry.state.round
    return board_html(round_.position, entry.state.marks) if entry and round_ else ""
