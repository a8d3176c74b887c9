"""Thinking longer about the position on show."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.coach.pondering import ALL_THOUGHT
from games.coach.solver import Survey
from games.features.study.display import comments, overlay
from games.features.study.display.sandbox import colour_names
from games.features.study.models import Thought
from games.features.study.queries import thought_on
from games.features.study.services import coaching, thoughts
from games.features.study.views.positions import position_in
from games.features.study.views.review import asker
from games.live.page_socket import ticket
from games.models import Round
from games.rules import Position
from games.runtime.addresses import address_of
from games.web.typed import whole_number
from games.web.visitors import match_with_rounds


@require_POST
def think(request: HttpRequest) -> HttpResponse:
    """With `begin` it starts the engine. Either way it says how far that has got."""
    position = position_in(request.POST)
    coaching.admit(request.user.pk, position)
    if "begin" in request.POST:
        thoughts.request(position, asker(request), address_of(request), _round(request, position))
    thought = thought_on(position)
    found = thought.found(position.turn) if thought else None
    return JsonResponse(
        {
            "thinking": bool(thought and thought.due_at),
            "follows": ticket(thought.topic) if thought and thought.due_at else "",
            "progress": thought.spent / ALL_THOUGHT if thought else 0,
            "report": _report(thought, found) if thought else "",
            **(survey_words(position, found) if found else {}),
        }
    )


def survey_words(position: Position, found: Survey) -> dict[str, object]:
    names = colour_names()
    return {
        "values": overlay.values_of(found),
        "outlook": comments.outlook(position.board, found.verdict, names),
        "certainty": comments.certainty(found.verdict.exact, found.verdict.is_settled),
        "control": overlay.control_words(found.verdict, names),
        "proved": found.is_proved,
    }


def _round(request: HttpRequest, position: Position) -> Round | None:
    """The finished round under review, if this position came up in it."""
    if code := request.POST.get("source"):
        _state, rounds = match_with_rounds(request, code)
        number = whole_number(request.POST, "round", 0)
        for round_ in rounds:
            if round_.number == number and round_.is_over:
                return round_ if round_.position.at(position.ply) == position else None
    return None


def _report(thought: Thought, found: Survey | None) -> str:
    if found is None:
        return _("Waiting for the engine…") if thought.due_at else _("The engine failed on this.")
    if found.is_proved:
        return _("Every line’s value is proved.")
    if found.verdict.exact:
        proved = sum(value.exact for value in found.lines.values())
        words = {"proved": proved, "lines": len(found.lines)}
        return _("The margin is proved, and %(proved)d of %(lines)d lines.") % words
    if found.verdict.is_settled:
        return _("The result is proved, but not the margin.")
    if thought.due_at:
        return _("Looking for a proof…")
    if thought.spent < ALL_THOUGHT:
        return _("This is too early for a proof. The estimate is deeper now.")
    return _("A minute was not enough for a proof.")
