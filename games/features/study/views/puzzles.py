"""The site's own puzzles."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.coach.puzzles import Difficulty, Puzzle, all_puzzles, daily_puzzle
from games.features.study import puzzle_progress
from games.features.study.display import exercises
from games.features.study.display.exercises import DIFFICULTIES, THEMES, exercise_context
from games.features.study.queries import solved_keys
from games.features.study.services import puzzles
from games.features.study.views.attempts import attempt
from games.features.study.views.daily import day_of, note_opening
from games.referee.thinking import pool
from games.runtime import refusals
from games.web.choices import choices, chosen_among
from games.web.typed import whole_number
from games.web.visitors import player


@require_safe
def themes(request: HttpRequest) -> HttpResponse:
    solved, chosen = (
        solved_keys(request.user.pk),
        chosen_among({"difficulty": DIFFICULTIES}, request.GET),
    )
    difficulty = chosen.get("difficulty", Difficulty.EASY)
    shelves = [("", (_("A bit of everything"), _("No hint of what to look for."))), *THEMES.items()]
    context = {
        "rating": puzzle_progress.solver_rating(request.user.pk),
        "difficulties": choices("difficulty", DIFFICULTIES, chosen),
        "shelves": [
            {
                "name": name,
                "note": note,
                "position": fitting[0].position,
                "query": urlencode({"theme": theme, "difficulty": difficulty}),
                "solved": sum(it.key in solved for it in fitting),
                "total": len(fitting),
            }
            for theme, (name, note) in shelves
            if (fitting := _fitting(theme, difficulty))
        ],
    }
    return render(request, "study/puzzles.html", context | exercises.daily_context(request.user.pk))


@require_safe
def daily(request: HttpRequest) -> HttpResponse:
    return redirect("puzzle", daily_puzzle(timezone.localdate()).number)


@require_safe
def following(request: HttpRequest) -> HttpResponse:
    """The puzzle that fits the player, or the next unsolved one of a theme and difficulty."""
    chosen, after = _chosen(request), whole_number(request.GET, "after", 0)
    if not chosen:
        return redirect("puzzle", puzzle_progress.fitting_puzzle(request.user.pk, after).number)
    solved = solved_keys(request.user.pk)
    fitting = sorted(_fitting(**chosen), key=lambda it: (it.key in solved, it.number <= after))
    if not fitting:
        raise refusals.NotFound(_("There is no puzzle of that kind."))
    if after and fitting[0].key in solved:
        messages.info(request, _("You have solved every puzzle of that kind."))
        return redirect("puzzle-themes")
    return redirect(reverse("puzzle", args=[fitting[0].number], query=chosen))


@require_safe
def puzzle(request: HttpRequest, number: int) -> HttpResponse:
    found, chosen = _puzzle(number), _chosen(request)
    pool.wake()
    is_todays = found is daily_puzzle(timezone.localdate())
    context = exercise_context(found.position) | {
        "puzzle": found,
        "is_daily": is_todays or day_of(request, found) == timezone.localdate(),
        "is_solved": found.key in solved_keys(request.user.pk),
        "difficulty": DIFFICULTIES[found.difficulty],
        # The theme is half the answer, so only those who chose it are told beforehand.
        "theme": THEMES[found.theme][0] if chosen.get("theme") == found.theme else "",
        "following": urlencode(chosen | {"after": number}),
    }
    response = render(request, "study/puzzle.html", context)
    if is_todays:
        note_opening(response, found)
    return response


@require_POST
def try_puzzle(request: HttpRequest, number: int) -> HttpResponse:
    found = _puzzle(number)

    def record(was_right: bool) -> str:
        user, day = player(request), day_of(request, found) if was_right else None
        change = puzzles.record_try(user, found, was_right, day)
        return exercises.after_try(change, puzzle_progress.streak(user.pk, day) if day else 0)

    return attempt(request, found.position, theme=found.theme, record=record)


def _puzzle(number: int) -> Puzzle:
    if not 1 <= number <= len(all_puzzles()):
        raise refusals.NotFound(_("There is no puzzle with that number."))
    return all_puzzles()[number - 1]


def _chosen(request: HttpRequest) -> dict[str, str]:
    return {name: value for name in ("theme", "difficulty") if (value := request.GET.get(name))}


def _fitting(theme: str = "", difficulty: str = "") -> list[Puzzle]:
    return [
        it for it in all_puzzles() if theme in ("", it.theme) and difficulty in ("", it.difficulty)
    ]
