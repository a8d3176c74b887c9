"""What a teacher sees of homework: the grid, its download, and one pupil's wrong tries."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.display import spreadsheets
from games.features.classes import display
from games.features.classes.models import Homework, TaskKind
from games.features.classes.queries.members import pupils_of
from games.features.classes.queries.progress import marks, matches_against
from games.features.classes.queries.tasks import subject_of
from games.features.classes.views.access import as_teacher, homework_in, pupil_in
from games.features.classes.views.forms import DueForm

TRIES_SHOWN = 12


def grid_page(
    request: HttpRequest, homework: Homework, form: DueForm | None = None
) -> HttpResponse:
    tasks, pupils = list(homework.tasks.order_by("pk")), pupils_of(homework.classroom)
    grid = marks(homework, tasks, pupils)
    context = {
        "classroom": homework.classroom,
        "homework": homework,
        "page_address": homework.get_absolute_url(),
        "subjects": list(map(subject_of, tasks)),
        "puzzle_numbers": display.puzzle_numbers(tasks),
        "rows": [
            (pupil, display.done(row), list(zip(tasks, map(display.cell, row), strict=True)))
            for pupil, row in zip(pupils, grid, strict=True)
        ],
        "totals": [display.done(column) for column in zip(*grid, strict=True)],
        "form": form
        or DueForm(initial={"due": timezone.localdate(homework.due_at)}, label_suffix=""),
    }
    return render(request, "classes/grid.html", context, status=422 if form else 200)


@require_safe
@never_cache
def download(request: HttpRequest, code: str, homework_id: int, kind: str = "csv") -> HttpResponse:
    homework = homework_in(as_teacher(request, code), homework_id)
    tasks, pupils = list(homework.tasks.order_by("pk")), pupils_of(homework.classroom)
    rows = display.marks_sheet(tasks, pupils, marks(homework, tasks, pupils))
    return spreadsheets.download(rows, f"homework-{timezone.localdate(homework.due_at)}", kind)


@require_safe
@never_cache
def tries(request: HttpRequest, code: str, homework_id: int, member_id: int) -> HttpResponse:
    teacher = as_teacher(request, code)
    homework, pupil = homework_in(teacher, homework_id), pupil_in(teacher, member_id)
    tasks, sections = list(homework.tasks.order_by("pk")), []
    for task, mark in zip(tasks, marks(homework, tasks, [pupil])[0], strict=True):
        subject, boards, lost = subject_of(task), [], []
        if task.kind == TaskKind.LEVEL:
            seats = matches_against([task.key], [pupil.user_id]).exclude(level_beaten=task.key)
            lost = list(
                seats.filter(ended__gte=homework.set_at).select_related("match")[:TRIES_SHOWN]
            )
        elif subject.position:
            wrong = pupil.tries.filter(task=task, is_right=False).exclude(lines="").order_by("pk")
            boards = [display.tried(subject.position, it) for it in wrong[:TRIES_SHOWN]]
        sections.append((task, subject, display.cell(mark), boards, lost))
    context = {"classroom": teacher.group.classroom, "homework": homework, "pupil": pupil}
    return render(request, "classes/tries.html", context | {"sections": sections})
