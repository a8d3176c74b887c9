"""What a task's key stands for."""

from dataclasses import dataclass
from functools import cache

from django.urls import reverse
from django.utils.translation import gettext as _

from games.coach.lessons import LESSONS
from games.coach.puzzles import Puzzle, all_puzzles
from games.features.classes.models import Task, TaskKind
from games.labels import LEVEL_NAMES
from games.rules import Position


@dataclass(frozen=True, slots=True)
class Subject:
    """An opponent to beat has no page and no position. Nor has what a later release dropped."""

    title: str
    url: str = ""
    position: Position | None = None


def subject_of(task: Task) -> Subject:
    if task.kind == TaskKind.LEVEL:
        return Subject(_("Beat %(level)s") % {"level": LEVEL_NAMES[task.key]})
    if puzzle := puzzle_of(task):
        title = _("Puzzle %(number)s") % {"number": puzzle.number}
        return Subject(title, reverse("puzzle", args=[puzzle.number]), puzzle.position)
    for lesson in LESSONS:
        if lesson.key == task.key:
            return Subject(_(lesson.title), reverse("lesson", args=[lesson.slug]), lesson.position)
    return Subject(_("No longer on this site"))


def puzzle_of(task: Task) -> Puzzle | None:
    return _puzzles().get(task.key) if task.kind == TaskKind.PUZZLE else None


@cache
def _puzzles() -> dict[str, Puzzle]:
    return {puzzle.key: puzzle for puzzle in all_puzzles()}
