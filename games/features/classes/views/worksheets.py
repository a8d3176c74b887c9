"""Pages to print: puzzles with an answer sheet, and blank grids. They need no class."""

from itertools import takewhile

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.coach.exercises import judge
from games.coach.puzzles import Puzzle
from games.coach.solver import Unproved
from games.display.board import board_html
from games.display.wording import score
from games.features.classes import limits
from games.features.classes.display import turn_html
from games.features.classes.views.forms import PuzzlesForm
from games.features.study.display.exercises import THEMES
from games.features.study.views.attempts import JUDGING_MILLISECONDS
from games.referee import thinking
from games.rules import Board, Position
from games.runtime import refusals
from games.runtime.addresses import address_of
from games.web.engine_use import wait_for
from games.web.option_forms import SIDES

# Puzzles never change, so each is solved once in a process: its winning turn, and the final boxes.
_answers: dict[int, tuple[list[int], tuple[int, ...]]] = {}


class GridsForm(forms.Form):
    rows = forms.TypedChoiceField(label=_("Boxes down"), choices=SIDES, coerce=int, initial=5)
    cols = forms.TypedChoiceField(label=_("Boxes across"), choices=SIDES, coerce=int, initial=5)
    grids = forms.TypedChoiceField(
        label=_("Grids on the page"),
        choices=[(n, n) for n in (1, 2, 6, 12)],
        coerce=int,
        initial=6,
        widget=forms.RadioSelect,
    )


@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    return _choices(request)


@require_safe
def puzzles(request: HttpRequest) -> HttpResponse:
    form = PuzzlesForm(request.GET)
    if form.is_valid():
        try:
            chosen = _within_limit(form.puzzles())
        except refusals.Malformed as refusal:
            form.add_error(None, str(refusal.detail))
        else:
            if any(puzzle.number not in _answers for puzzle in chosen):
                limits.WORKSHEETS.spend(address_of(request))
            return render(request, "classes/worksheet.html", {"items": list(map(_item, chosen))})
    return _choices(request, 422, form=form)


@require_safe
def grids(request: HttpRequest) -> HttpResponse:
    form = GridsForm(request.GET, label_suffix="")
    if not form.is_valid():
        return _choices(request, 422, grids_form=form)
    size, count = (
        Board(form.cleaned_data["rows"], form.cleaned_data["cols"]),
        form.cleaned_data["grids"],
    )
    context = {"boards": [board_html(Position.opening(size))] * count, "size": size}
    return render(request, "classes/grids.html", context)


def _choices(request: HttpRequest, status: int = 200, **bound: forms.Form) -> HttpResponse:
    blank = {"form": PuzzlesForm(initial={"count": 6}), "grids_form": GridsForm(label_suffix="")}
    return render(request, "classes/worksheets.html", blank | bound, status=status)


def _within_limit(chosen: list[Puzzle]) -> list[Puzzle]:
    if not 1 <= len(chosen) <= limits.MAX_TASKS:
        raise refusals.Malformed(_("Choose 1 to %(most)d puzzles.") % {"most": limits.MAX_TASKS})
    return chosen


def _item(puzzle: Puzzle) -> dict[str, object]:
    position = puzzle.position
    lines, boxes = _answers.get(puzzle.number) or _answers.setdefault(
        puzzle.number, _solve(position)
    )
    return {
        "puzzle": puzzle,
        "board": turn_html(position, []),
        "so_far": score(position.boxes),
        "answer": turn_html(position, lines),
        "lines": ", ".join(map(position.board.name, lines)),
        "result": score(boxes),
        "theme": THEMES[puzzle.theme][0],
    }


def _solve(position: Position) -> tuple[list[int], tuple[int, ...]]:
    try:
        ending = wait_for(thinking.ask, JUDGING_MILLISECONDS, judge, position, [], False).ending
    except Unproved:
        raise refusals.Refusal(_("The engine ran out of time on that. Try it once more.")) from None
    later = zip(ending.lines[position.ply :], ending.movers[position.ply :], strict=True)
    turn = takewhile(lambda drawn: drawn[1] == position.turn, later)
    return [line for line, _seat in turn], tuple(ending.boxes)
