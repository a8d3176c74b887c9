"""Today's puzzle, the streak and the next lesson, as the home page and profiles show them."""

from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from games.coach.lessons import LESSONS
from games.coach.puzzles import all_puzzles, daily_puzzle
from games.features.study import puzzle_progress
from games.features.study.queries import solved_keys
from games.rules.rating import Rating


def daily_context(user_id: int | None) -> dict[str, Any]:
    today = timezone.localdate()
    return {
        "daily": daily_puzzle(today),
        "solved_today": puzzle_progress.solved_on(user_id, today),
        "streak": puzzle_progress.streak(user_id, today),
    }


def after_try(change: tuple[Rating, Rating] | None, streak: int) -> str:
    parts = []
    if change:
        before, after = (round(rating.value) for rating in change)
        # The isolates keep the sign before its number in right-to-left text.
        figures = {"rating": after, "change": f"\u2066{after - before:+d}\u2069"}
        parts.append(_("Your puzzle rating: %(rating)d (%(change)s)") % figures)
    if streak:
        parts.append(render_to_string("study/streak.html", {"streak": streak}).strip())
    return " · ".join(parts)


def next_up(context: dict[str, Any]) -> str:
    user_id = context["request"].user.pk
    solved = solved_keys(user_id)
    upcoming = next((lesson for lesson in LESSONS if lesson.key not in solved), None)
    number = LESSONS.index(upcoming) + 1 if upcoming else 0
    course = {"lesson": upcoming, "number": number, "total": len(LESSONS)}
    return render_to_string("study/next_up.html", daily_context(user_id) | course)


def profile(context: dict[str, Any]) -> str:
    user_id = context["account"].pk
    solved, rating = solved_keys(user_id), puzzle_progress.solver_rating(user_id)
    if not (solved or rating):
        return ""
    figures = {
        "rating": rating,
        "puzzles": sum(puzzle.key in solved for puzzle in all_puzzles()),
        "streak": puzzle_progress.streak(user_id, timezone.localdate()),
        "lessons": sum(lesson.key in solved for lesson in LESSONS),
        "total": len(LESSONS),
    }
    return render_to_string("study/profile.html", figures)
