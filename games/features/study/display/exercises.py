"""Lessons and puzzles: their names, their board, and the answer to a try."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.coach.exercises import Attempt
from games.coach.puzzles import Difficulty, Theme
from games.coach.verdicts import result
from games.display.wording import score
from games.features.study.display.comments import REASONS
from games.features.study.display.sandbox import sandbox_context
from games.rules import Position

THEMES = {
    Theme.DOUBLE_CROSS: (gettext_lazy("Double-cross"), gettext_lazy("Give two, keep control.")),
    Theme.LOOP: (gettext_lazy("Loop"), gettext_lazy("Here control costs four boxes.")),
    Theme.TAKE_ALL: (gettext_lazy("Take it all"), gettext_lazy("When control is not worth it.")),
    Theme.HANDOUT: (gettext_lazy("Handout"), gettext_lazy("A gift that cannot be declined.")),
    Theme.OPENING_ORDER: (gettext_lazy("What to open"), gettext_lazy("Not always the smallest.")),
    Theme.SACRIFICE: (gettext_lazy("Sacrifice"), gettext_lazy("Every safe line loses.")),
    Theme.SAFE_LINE: (gettext_lazy("Safe line"), gettext_lazy("Only the right one wins.")),
}
DIFFICULTIES = {
    Difficulty.EASY: gettext_lazy("Easy"),
    Difficulty.MEDIUM: gettext_lazy("Medium"),
    Difficulty.HARD: gettext_lazy("Hard"),
}


def sides(position: Position) -> tuple[str, str]:
    """The solver is the mover."""
    you, opponent = _("You"), _("Opponent")
    return (opponent, you) if position.turn else (you, opponent)


def exercise_context(position: Position) -> dict[str, Any]:
    return sandbox_context(position, sides(position))


def answer_to(
    position: Position, attempt: Attempt, was_tried: bool, moral: str = ""
) -> dict[str, Any]:
    boxes = attempt.ending.boxes
    own, other = boxes[position.turn], boxes[1 - position.turn]
    if attempt.slip:
        heading = {
            -1: _("That loses %s"),
            0: _("That only ties, %s"),
            1: _("That wins %s, but you can do better"),
        }[result(own - other)]
        reason = attempt.slip.reason
        text = str(REASONS[reason]) if reason else _("Watch how best play goes on from there.")
    elif was_tried:
        heading, text = _("Right! You win %s") if own > other else _("Right! You tie, %s"), moral
    else:
        heading = _("The answer wins %s") if own > other else _("The answer ties, %s")
        text = f"{_first_turn(position, attempt.ending)} {moral}".strip()
    return {
        "state": "failed" if attempt.slip else "solved" if was_tried else "shown",
        "heading": heading % score((own, other)),
        "text": text,
        "lines": attempt.ending.lines,
    }


def _first_turn(position: Position, ending: Position) -> str:
    names = []
    for line, seat in list(zip(ending.lines, ending.movers, strict=True))[position.ply :]:
        if seat != position.turn:
            break
        names.append(position.board.name(line))
    return _("Draw %s.") % ", ".join(names)
