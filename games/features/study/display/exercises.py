"""Lessons and puzzles: their names, their board, and the answer to a try."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.coach.exercises import Attempt
from games.coach.puzzles import Difficulty, Theme, daily_puzzle
from games.coach.review import Step
from games.coach.turns import effect_of
from games.coach.verdicts import final_score, result
from games.display.reader import signed
from games.display.wording import score
from games.engine.offer import CHAIN_HANDOUT, LOOP_HANDOUT, find_offer
from games.features.study import puzzle_progress
from games.features.study.display.explanations import line_names, what_it_does, why
from games.features.study.display.sandbox import sandbox_context
from games.rules import Position
from games.rules.rating import Rating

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
    position: Position,
    attempt: Attempt,
    was_tried: bool,
    moral: str = "",
    *,
    theme: Theme | None = None,
    speaks_of_control: bool = True,
) -> dict[str, Any]:
    """Without a `moral`, a right turn is explained from the position."""
    boxes, turn = attempt.ending.boxes, _first_turn(position, attempt.ending)
    own, other = boxes[position.turn], boxes[1 - position.turn]
    lesson = [moral] if moral else list(_explained(position, turn, attempt.temptation, theme))
    if attempt.slip:
        heading = {
            -1: _("That loses %s"),
            0: _("That only ties, %s"),
            1: _("That wins %s, but you can do better"),
        }[result(own - other)]
        sentences = why(attempt.slip, speaks_of_control) or [_replied(attempt.slip, attempt.ending)]
    elif was_tried:
        heading = _("Right! You win %s") if own > other else _("Right! You tie, %s")
        if own < other:
            heading = _("Right! You lose only %s")
        sentences = lesson
    else:
        heading = {
            -1: _("The answer loses only %s"),
            0: _("The answer ties, %s"),
            1: _("The answer wins %s"),
        }[result(own - other)]
        sentences = [_("Draw %s.") % line_names(position.board, turn), *lesson]
    return {
        "state": "failed" if attempt.slip else "solved" if was_tried else "shown",
        "heading": heading % score((own, other)),
        "text": " ".join(sentences),
        "lines": attempt.ending.lines,
    }


def _first_turn(position: Position, ending: Position) -> tuple[int, ...]:
    own = takewhile(lambda seat: seat == position.turn, ending.movers[position.ply :])
    return ending.lines[position.ply :][: len(list(own))]


def _explained(
    position: Position, turn: tuple[int, ...], temptation: Step | None, theme: Theme | None
) -> Iterator[str]:
    effect = effect_of(position, turn)
    yield from list(what_it_does(position, turn)) or [_("That line gives nothing away.")]
    if temptation:
        board, (_best, margin) = position.board, temptation.margins
        words = {"line": board.name(temptation.line), "score": score(final_score(board, margin))}
        loses, ties = _("%(line)s would lose %(score)s."), _("%(line)s would only tie, %(score)s.")
        yield (loses if margin else ties) % words
    # Any winning turn is right, and need not be the one that the puzzle was filed under.
    takes_all = effect.takes == find_offer(position.board, position.drawn).boxes
    shows = {
        Theme.TAKE_ALL: takes_all,
        Theme.DOUBLE_CROSS: effect.declines and effect.leaves == CHAIN_HANDOUT,
        Theme.LOOP: effect.declines and effect.leaves == LOOP_HANDOUT,
    }
    if theme and shows.get(theme, True):
        yield _("Theme: %s.") % THEMES[theme][0]


def _replied(slip: Step, ending: Position) -> str:
    """A safe line has no fault to see in it, so the opponent's reply has to show one."""
    after = slip.position.draw(slip.line)
    reply = _first_turn(after, ending)
    return _(
        "That line is safe, but your opponent does better after it, by drawing %s."
    ) % line_names(after.board, reply)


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
        figures = {"rating": after, "change": signed(after - before)}
        parts.append(_("Your puzzle rating: %(rating)d (%(change)s)") % figures)
    if streak:
        parts.append(render_to_string("study/streak.html", {"streak": streak}).strip())
    return " · ".join(parts)
