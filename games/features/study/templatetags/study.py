"""Puzzles and lessons, as the home page and profiles show them."""

from typing import Any

from django import template
from django.utils import timezone

from games.coach.lessons import LESSONS
from games.coach.puzzles import all_puzzles
from games.features.study import puzzle_progress
from games.features.study.display.exercises import daily_context
from games.features.study.queries import solved_keys
from games.models import User

register = template.Library()


@register.inclusion_tag("study/daily.html")
def daily_puzzle(user: User) -> dict[str, Any]:
    return daily_context(user.pk)


@register.inclusion_tag("study/profile.html")
def study_figures(account: User) -> dict[str, Any]:
    solved, rating = solved_keys(account.pk), puzzle_progress.solver_rating(account.pk)
    if not (solved or rating):
        return {}
    return {
        "has_any": True,
        "rating": rating,
        "puzzles": sum(puzzle.key in solved for puzzle in all_puzzles()),
        "streak": puzzle_progress.streak(account.pk, timezone.localdate()),
        "lessons": sum(lesson.key in solved for lesson in LESSONS),
        "total": len(LESSONS),
    }
