"""What a try at one of the site's puzzles changes."""

from datetime import date

from games.coach.puzzles import Puzzle
from games.features.study.models import (
    PuzzleDay,
    PuzzleRating,
    PuzzleTry,
    Rated,
    Solved,
    SolverRating,
)
from games.features.study.puzzle_progress import NEW_PUZZLE, NEW_SOLVER
from games.models import User
from games.rules.rating import Rating, rate
from games.services.locking import exclusive


def record_try(
    user: User, puzzle: Puzzle, was_right: bool, day: date | None
) -> tuple[Rating, Rating] | None:
    """Returns the user's rating before and after, if this try was rated.

    `day` is the one whose puzzle it was, for the streak.
    """
    with exclusive("puzzle ratings"):
        if was_right and day:
            PuzzleDay.objects.get_or_create(user=user, day=day)
        if Solved.objects.filter(user=user, key=puzzle.key).exists():
            return None
        _first, is_first = PuzzleTry.objects.get_or_create(
            user=user, number=puzzle.number, defaults={"was_right": was_right}
        )
        return _rate(user, puzzle, float(was_right)) if is_first else None


def _rate(user: User, puzzle: Puzzle, score: float) -> tuple[Rating, Rating]:
    solver = SolverRating.objects.filter(user=user).first()
    solver = solver or SolverRating(user=user, **_columns(NEW_SOLVER))
    rated = PuzzleRating.objects.filter(number=puzzle.number).first()
    rated = rated or PuzzleRating(number=puzzle.number, **_columns(NEW_PUZZLE[puzzle.difficulty]))
    own, other = solver.glicko, rated.glicko
    _store(solver, rate(own, [(other, score)]))
    _store(rated, rate(other, [(own, 1 - score)]))
    return own, solver.glicko


def _store(row: Rated, rating: Rating) -> None:
    row.rating, row.deviation, row.volatility = rating.value, rating.deviation, rating.volatility
    row.save()


def _columns(rating: Rating) -> dict[str, float]:
    return {"rating": rating.value, "deviation": rating.deviation}
