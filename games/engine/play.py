"""One line from any level."""

from random import Random

from games.engine.answers import Answer
from games.engine.beginner import beginner_line
from games.engine.checks import check_playable
from games.engine.club import club_line
from games.engine.habits import Habits, habitual_line
from games.engine.levels import RUNGS, Sight, check_level
from games.rules import Board
from games.rules.practice import practice_line

RULES_OF_THUMB = {"beginner": beginner_line, "practice": practice_line, "club": club_line}


def choose(
    board: Board,
    drawn: int,
    level: str,
    milliseconds: float,
    rng: Random,
    lead: int | None = None,
    seats: int = 2,
) -> Answer:
    """`lead` is the mover's boxes so far minus the opponent's; `master` plays for the win by it.

    Raises `ValueError` for an unknown level, a full board, or a solver among three or four.
    """
    check_level(level)
    check_playable(board, drawn)
    rung = RUNGS[level]
    if not rung.needs_solver:
        return Answer(_plain_line(board, drawn, level, rng, seats), 0, exact=False)
    if seats > 2:
        raise ValueError(f"{level} plays only matches of two")

    # Imported late, so that a process which only plays the weak levels never loads numba.
    from games.engine.expert import expert_answer
    from games.engine.master import master_answer

    if isinstance(rung.style, Sight):
        return expert_answer(board, drawn, milliseconds, rng, rung.style)
    return master_answer(board, drawn, milliseconds, rng, lead)


def _plain_line(board: Board, drawn: int, level: str, rng: Random, seats: int) -> int:
    style = RUNGS[level].style
    if seats > 2 and level == "club":
        style = Habits()  # All that it knows beyond these is how to keep control.
    if isinstance(style, Habits):
        return habitual_line(style, board, drawn, rng, seats)
    return RULES_OF_THUMB[level](board, drawn, rng)
