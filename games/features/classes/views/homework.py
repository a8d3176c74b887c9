"""Homework: setting it, a pupil's list of tasks, and the teacher's grid."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.features.classes.models import Task, TaskKind
from games.features.classes.queries.progress import marks
from games.features.classes.queries.tasks import subject_of
from games.features.classes.services import homework as service
from games.features.classes.views.access import as_member, as_teacher, homework_in
from games.features.classes.views.forms import DueForm, HomeworkForm
from games.features.classes.views.marks import grid_page
from games.runtime import refusals
from games.services import new_matches
from games.services.options import Options

# The shortest match in which a level counts as beaten.
AGAINST_A_LEVEL = Options(rows=5, cols=5, rounds_to_win=1)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def assign(request: HttpRequest, code: str) -> HttpResponse:
    teacher, next_week = as_teacher(request, code), timezone.localdate() + timedelta(days=7)
    form = HomeworkForm(
        request.POST if request.method == "POST" else None, initial={"due": next_week}
    )
    if form.is_valid():
        title, due_at = form.cleaned_data["title"], form.cleaned_data["due"]
        # Not counting this very homework, so that a second press chooses the same puzzles.
        earlier = teacher.group.classroom.homework.exclude(title=title, due_at=due_at)
        used = set(Task.objects.filter(homework__in=earlier).values_list("key", flat=True))
        try:
            return redirect(service.assign(teacher, title, due_at, form.tasks(used)))
        except refusals.Malformed as refusal:
            form.add_error(None, str(refusal.detail))
    context = {"classroom": teacher.group.classroom, "form": form}
    return render(request, "classes/assign.html", context, status=422 if form.errors else 200)


@require_safe
@never_cache
def page(request: HttpRequest, code: str, homework_id: int) -> HttpResponse:
    member = as_member(request, code)
    homework = homework_in(member, homework_id)
    if member.is_organiser:
        return grid_page(request, homework)
    tasks = list(homework.tasks.order_by("pk"))
    (row,) = marks(homework, tasks, [member])
    rows = list(zip(tasks, map(subject_of, tasks), row, strict=True))
    context = {
        "classroom": member.group.classroom,
        "homework": homework,
        "rows": rows,
        "done": sum(mark.done_at is not None for mark in row),
    }
    return render(request, "classes/tasks.html", context)


@require_POST
def change(request: HttpRequest, code: str, homework_id: int) -> HttpResponse:
    teacher, form = as_teacher(request, code), DueForm(request.POST, label_suffix="")
    homework = homework_in(teacher, homework_id)
    if "delete" in request.POST:
        service.withdraw(teacher, homework)
        return redirect(teacher.group)
    if not form.is_valid():
        return grid_page(request, homework, form)
    service.move(teacher, homework, form.cleaned_data["due"])
    return redirect(homework)


@require_POST
def play(request: HttpRequest, code: str, homework_id: int) -> HttpResponse:
    member, level = as_member(request, code), request.POST.get("level", "")
    tasks = homework_in(member, homework_id).tasks.filter(kind=TaskKind.LEVEL)
    if level not in tasks.values_list("key", flat=True):
        raise refusals.Malformed
    return redirect(new_matches.play_computer(member.user, AGAINST_A_LEVEL, level).match)
