"""Marks in words, on boards and in a spreadsheet."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach.exercises import after_turn
from games.display.board import board_html
from games.display.spreadsheets import Rows
from games.features.classes.models import Task, Try
from games.features.classes.queries.progress import Mark
from games.features.classes.queries.tasks import puzzle_of, subject_of
from games.features.groups.models import Member
from games.features.study.display.exercises import sides
from games.features.study.views.positions import analysis_url
from games.names import marks
from games.rules import Position


class Cell(NamedTuple):
    """`sign` is the short form of `words`, and `kind` its class."""

    kind: str
    sign: str
    words: str


def cell(mark: Mark) -> Cell:
    notes = _notes(mark)
    if mark.was_done_before:
        return Cell("done", "✓", _("Done before it was set"))
    if mark.done_at is None and not (mark.tries or notes):
        return Cell("untried", "–", _("Not tried"))
    if mark.done_at is None:
        sign, words = "✗", ngettext("Not done after %d try", "Not done after %d tries", mark.tries)
    else:
        sign, words = "✓", ngettext("Done in %d try", "Done in %d tries", mark.tries)
    return Cell(
        "done" if mark.done_at else "stuck",
        f"{sign} {mark.tries or ''}".strip() + "*" * bool(notes),
        " · ".join([words % mark.tries, *notes]),
    )


def done(row: Iterable[Mark]) -> int:
    return sum(mark.done_at is not None for mark in row)


def puzzle_numbers(tasks: list[Task]) -> str:
    return ",".join(str(puzzle.number) for puzzle in map(puzzle_of, tasks) if puzzle)


def tried(position: Position, attempt: Try) -> dict[str, Any]:
    lines = list(map(int, attempt.lines.split()))
    return {
        "board": turn_html(position, lines),
        "lines": ", ".join(map(position.board.name, lines)),
        "url": analysis_url(after_turn(position, lines)),
        "at": attempt.made_at,
    }


def turn_html(position: Position, lines: list[int]) -> str:
    """The position with these lines drawn, and standing out even in black and white."""
    after = after_turn(position, lines) if lines else position
    classes = dict.fromkeys(lines, "shown")
    initials = marks(*sides(position))
    return board_html(after, initials, last=lines, coordinates=True, line_classes=classes)


def marks_sheet(tasks: list[Task], pupils: list[Member], grid: list[list[Mark]]) -> Rows:
    """Two columns for each task: how it stands, and the tries."""
    header = [_("Pupil"), _("Username"), _("Tasks done")]
    for title in (subject_of(task).title for task in tasks):
        header += [title, _("%(task)s: tries") % {"task": title}]
    rows = (
        [str(pupil), pupil.user.username, done(row)]
        + [it for mark in row for it in (_status(mark), mark.tries)]
        for pupil, row in zip(pupils, grid, strict=True)
    )
    return [header, *rows]


def _status(mark: Mark) -> str:
    return ", ".join([_("done") if mark.done_at else _("not done"), *_notes(mark)])


def _notes(mark: Mark) -> list[str]:
    return [_("late")] * mark.is_late + [_("saw the answer")] * mark.saw_answer
