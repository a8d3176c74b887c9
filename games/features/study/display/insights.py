"""The figures of `templates/study/insights.html`."""

from collections import Counter
from statistics import fmean
from typing import Any

from django.utils.translation import gettext as _

from games.coach.lessons import lesson_for
from games.display.board import size
from games.features.study import insights
from games.features.study.display.explanations import KINDS
from games.features.study.insights import Habit, Outing
from games.rules import Board

WIDTH, HEIGHT, WIDEST_BAR = 600, 120, 30
AVERAGED_ROUNDS = 10
CASES_SHOWN, THROWN_SHOWN = 3, 6


def insights_context(played: list[Outing]) -> dict[str, Any]:
    reviewed = [outing for outing in played if outing.slips is not None]
    thrown = [outing for outing in reversed(reviewed) if outing.thrown_win]
    habits = insights.habits(reviewed)
    sizes = insights.results_by(played, lambda it: (it.round.match.rows, it.round.match.cols))
    seats = insights.results_by(played, lambda it: it.seat != it.round.first)
    seat_names = _("You started"), _("Your opponent started")
    return {
        "played": len(played),
        "reviewed": len(reviewed),
        "awaited": sum(outing.is_awaited for outing in played),
        "mean_loss": fmean(outing.boxes_lost for outing in reviewed) if reviewed else None,
        "chart": _chart(reviewed) if len(reviewed) > 1 else None,
        "habits": [_habit(habit, habits[0].boxes) for habit in habits],
        "thrown_count": len(thrown),
        "thrown": thrown[:THROWN_SHOWN],
        "tables": [
            (
                _("Size"),
                [_row(size(Board(*sides)), sizes[sides]) for sides in sorted(sizes)],
            ),
            (_("Seat"), [_row(seat_names[second], seats[second]) for second in sorted(seats)]),
        ],
    }


def _habit(habit: Habit, most_boxes: int) -> dict[str, Any]:
    return {
        "name": KINDS[habit.kind],
        "lesson": lesson_for(habit.kind),
        "boxes": habit.boxes,
        "most_boxes": most_boxes,
        "times": len(habit.cases),
        "cases": [
            (outing.round, slip, outing.round.position.at(slip.ply))
            for outing, slip in habit.cases[:CASES_SHOWN]
        ],
    }


def _row(name: str, results: Counter[int]) -> tuple[str, list[int]]:
    return name, [results[1], results[0], results[-1]]


def _chart(reviewed: list[Outing]) -> dict[str, Any]:
    """A bar for each round, and the running mean of the latest few."""
    losses = [outing.boxes_lost for outing in reviewed]
    most, step = max(1, *losses), WIDTH / len(losses)

    def y(boxes: float) -> str:
        return f"{HEIGHT * (1 - boxes / most):.1f}"

    means = [
        fmean(losses[max(0, end - AVERAGED_ROUNDS) : end]) for end in range(1, len(losses) + 1)
    ]
    middles = [f"{step * (index + 0.5):.1f}" for index in range(len(losses))]
    return {
        "bars": "".join(f"M{x} {HEIGHT}V{y(it)}" for x, it in zip(middles, losses, strict=True)),
        "bar_width": f"{min(WIDEST_BAR, 0.7 * step):.1f}",
        "mean": " ".join(f"{x},{y(it)}" for x, it in zip(middles, means, strict=True)),
        "most": most,
        "averaged": AVERAGED_ROUNDS,
        "latest": means[-1],
        "since": reviewed[0].round.match.created_at,
        "until": reviewed[-1].round.match.created_at,
    }
