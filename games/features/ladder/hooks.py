from typing import Any

from django.template.loader import render_to_string

from games.display.panels import template
from games.engine.levels import LEVELS, STRONGEST_LEVEL
from games.features.ladder import queries
from games.features.ladder.display import opponent
from games.features.study.display import progress
from games.models import Outcome


def next_up(context: dict[str, Any]) -> str:
    return render_to_string("ladder/next_up.html", context | _suggestion(context))


def level_picker(context: dict[str, Any]) -> str:
    return render_to_string("ladder/level_picker.html", _suggestion(context))


def after_match(context: dict[str, Any]) -> str:
    seats = [player["seat"] for player in context["players"]]
    person = next((seat.user_id for seat in seats if seat.user_id), None)
    if (duel := queries.duel_in(seats, person)) is None:
        return ""
    offers = {
        "match": context["match"],
        "may_climb": duel.own.outcome == Outcome.WON and duel.level != STRONGEST_LEVEL,
        "needs_lesson": duel.own.outcome == Outcome.LOST and queries.losses_in_a_row(duel),
    }
    return render_to_string("ladder/after_match.html", offers)


def profile(context: dict[str, Any]) -> str:
    if not (beaten := queries.beaten_levels(context["account"].pk)):
        return ""
    shown = {"opponents": [opponent(it) for it in LEVELS if it in beaten], "total": len(LEVELS)}
    return render_to_string("ladder/profile.html", shown)


def _suggestion(context: dict[str, Any]) -> dict[str, Any]:
    """Two panels of the home page ask."""
    request = context["request"]
    if not hasattr(request, "suggested_level"):
        request.suggested_level = queries.suggested_level(request.user.pk)
    return {"suggested": opponent(request.suggested_level)}


PANELS = [
    ("next_up", next_up),
    ("next_up", progress.next_up),  # here, so that puzzles and lessons come after the opponent
    ("menu", template("ladder/menu.html")),
    ("level_picker", level_picker),
    ("after_match", after_match),
    ("profile", profile),
]
