"""One line from any level."""

from random import Random

from games.engine.answers import Answer
from games.engine.beginner import beginner_line
from games.engine.checks import check_playable
from games.engine.club import club_line
from games.engine.levels import check_level
from games.rules import Board
from games.rules.practice import practice_line

RULES_OF_THUMB = {"beginner": beginner_line, "practice": practice_line, "club": club_line}


def choose(board: Board, drawn: int, level: str, milliseconds: float, rng: Random) -> Answer:
    """Raises `ValueError` for an unknown level or a full board."""
    check_level(level)
    check_playable(board, drawn)
    if level in RULES_OF_THUMB:
        return Answer(RULES_OF_THUMB[level](board, drawn, rng), 0, exact=False)

    # Imported late, so that a process which only plays the weak levels never loads numba.
    from games.engine.expert import expert_answer
    from games.engine.master import master_answer

    answer = expert_answer if level == "expert" else master_answer
    return answer(board, drawn, milliseconds, rng)
