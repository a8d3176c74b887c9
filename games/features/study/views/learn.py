"""The course, and the guide beside it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.coach.lessons import LESSONS, Lesson
from games.features.study.display.exercises import daily_context, exercise_context
from games.features.study.display.guide import guide_diagrams
from games.features.study.queries import solved_keys
from games.features.study.views.attempts import attempt
from games.referee.thinking import pool
from games.runtime import refusals

TEACHES_CONTROL = "double-cross"


@require_safe
def course(request: HttpRequest) -> HttpResponse:
    solved = solved_keys(request.user.pk)
    context = {
        "lessons": LESSONS,
        "solved": solved,
        "done": sum(lesson.key in solved for lesson in LESSONS),
        "upcoming": next((lesson for lesson in LESSONS if lesson.key not in solved), None),
    }
    return render(request, "study/learn.html", context | daily_context(request.user.pk))


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {"diagrams": guide_diagrams(), "first": LESSONS[0]}
    return render(request, "study/guide.html", context)


@require_safe
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    found = _lesson(slug)
    pool.wake()
    number = LESSONS.index(found) + 1
    context = exercise_context(found.position) | {
        "lesson": found,
        "number": number,
        "lessons": LESSONS,
        "following": LESSONS[number] if number < len(LESSONS) else None,
        "solved": solved_keys(request.user.pk),
    }
    return render(request, "study/lesson.html", context)


@require_POST
def try_lesson(request: HttpRequest, slug: str) -> HttpResponse:
    found = _lesson(slug)
    is_taught = LESSONS.index(found) >= LESSONS.index(_lesson(TEACHES_CONTROL))
    return attempt(request, found.position, _(found.moral), True, speaks_of_control=is_taught)


def _lesson(slug: str) -> Lesson:
    for found in LESSONS:
        if found.slug == slug:
            return found
    raise refusals.NotFound
