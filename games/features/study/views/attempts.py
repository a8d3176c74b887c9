"""Judging a try at a lesson or a puzzle."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from games.coach import codes
from games.coach.exercises import after_turn, judge, key_of
from games.coach.puzzles import Theme
from games.coach.solver import Unproved
from games.features.study.display.exercises import answer_to
from games.features.study.services import coaching
from games.features.study.signals import exercise_tried
from games.referee import thinking
from games.rules import IllegalLine, Position
from games.runtime import refusals
from games.web.engine_use import count_question, wait_for
from games.web.visitors import player

JUDGING_MILLISECONDS = 8_000


def attempt(
    request: HttpRequest,
    position: Position,
    moral: str = "",
    strict: bool = False,
    *,
    theme: Theme | None = None,
    speaks_of_control: bool = True,
    record: Callable[[bool], str] | None = None,
) -> HttpResponse:
    """The form's `lines` are the solver's whole turn. With none, it asks for the answer.

    `record` is told whether the try was right, and says in a sentence what that changed.
    """
    try:
        if lines := codes.decode(request.POST.get("lines", "")):
            after_turn(position, lines)
    except IllegalLine:
        raise refusals.Malformed(_("Those lines are not one whole turn.")) from None
    count_question(request)
    try:
        judged = wait_for(thinking.ask, JUDGING_MILLISECONDS, judge, position, lines, strict)
    except Unproved:
        raise refusals.Refusal(_("The engine ran out of time on that. Try it once more.")) from None
    was_right = bool(lines) and not judged.slip
    answer = answer_to(
        position, judged, bool(lines), moral, theme=theme, speaks_of_control=speaks_of_control
    )
    if record:
        answer["progress"] = record(was_right)
    key = key_of(position.board, position.drawn)
    if request.user.pk:
        exercise_tried.send(None, user_id=request.user.pk, key=key, lines=lines, is_right=was_right)
    if was_right:
        coaching.mark_solved(player(request), key)
    return JsonResponse(answer)
