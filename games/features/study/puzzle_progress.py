"""Where a player stands at the site's puzzles, and which one fits them next."""

from datetime import date, timedelta

from games.coach.puzzles import Difficulty, Puzzle, all_puzzles
from games.features.study.models import PuzzleDay, PuzzleRating, PuzzleTry, SolverRating
from games.features.study.queries import solved_keys
from games.rules.rating import Rating

NEW_SOLVER = Rating(1100, 300)
NEW_PUZZLE = {
    Difficulty.EASY: Rating(1100, 200),
    Difficulty.MEDIUM: Rating(1500, 200),
    Difficulty.HARD: Rating(1900, 200),
}
# Puzzles this much further from the player than the nearest one fit just as well.
LEEWAY = 50
# Coprime with any likely size of set, so that it shuffles the numbers.
STRIDE = 7919
DAY = timedelta(days=1)


def solver_rating(user_id: int | None) -> Rating | None:
    """None before the first try."""
    row = SolverRating.objects.filter(user=user_id).first() if user_id else None
    return row.glicko if row else None


def fitting_puzzle(user_id: int | None, after: int = 0) -> Puzzle:
    """An untried one while there are any, then an unsolved one. Never the one numbered `after`."""
    solved = solved_keys(user_id)
    tried = set(PuzzleTry.objects.filter(user=user_id or 0).values_list("number", flat=True))
    others = [it for it in all_puzzles() if it.number != after]
    unsolved = [it for it in others if it.key not in solved]
    choice = [it for it in unsolved if it.number not in tried] or unsolved or others

    own = (solver_rating(user_id) or NEW_SOLVER).value
    ratings = dict(PuzzleRating.objects.values_list("number", "rating"))
    gaps = [abs(ratings.get(it.number, NEW_PUZZLE[it.difficulty].value) - own) for it in choice]
    widest = min(gaps) + LEEWAY
    near = [it for it, gap in zip(choice, gaps, strict=True) if gap <= widest]
    # The set is sorted by theme, and the theme is half the answer.
    return min(near, key=lambda it: (it.number - after) * STRIDE % len(all_puzzles()))


def solved_on(user_id: int | None, day: date) -> bool:
    return user_id is not None and PuzzleDay.objects.filter(user=user_id, day=day).exists()


def streak(user_id: int | None, today: date) -> int:
    """It is alive while yesterday's puzzle was solved."""
    if user_id is None:
        return 0
    days = set(PuzzleDay.objects.filter(user=user_id).values_list("day", flat=True))
    last, length = today if today in days else today - DAY, 0
    while last - length * DAY in days:
        length += 1
    return length
