"""Setting a mistake beside the better turn, so that the coach says only what the solver shows."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from games.coach.review import Step
from games.coach.solver import FOLLOW_MILLISECONDS, Budget, Unproved, best_play, prove, with_control
from games.coach.verdicts import Contrast, Verdict
from games.engine.chains import LONG
from games.engine.offer import CHAIN_HANDOUT, find_offer
from games.rules import Position


def contrasted(step: Step, milliseconds: float) -> Verdict:
    """The verdict before a proved mistake, with its `contrast`."""
    assert step.before.best is not None
    budget, contrast = Budget(milliseconds), Contrast()
    with suppress(Unproved):
        better = _finish_turn(step.position.draw(step.before.best), step.seat, budget)
        contrast = Contrast(better.lines[step.ply :])
        budget = Budget(min(budget.left, 3 * FOLLOW_MILLISECONDS))
        contrast = replace(
            contrast, control=with_control(better, prove(better, budget.left)).control
        )
        board, drawn = step.position.board, step.position.drawn
        if board.is_safe(drawn, step.line) and board.is_safe(drawn, step.before.best):
            counts = (_long_chains(it, budget) for it in (better, step.position.draw(step.line)))
            contrast = replace(contrast, long_chains=tuple(counts))
    return replace(step.before, contrast=contrast)


def _finish_turn(position: Position, seat: int, budget: Budget) -> Position:
    while position.turn == seat and not position.is_over:
        line = find_offer(position.board, position.drawn).free_line
        if line is None:
            line = prove(position, budget.left).best
        assert line is not None
        position = position.draw(line)
    return position


def _long_chains(position: Position, budget: Budget) -> int:
    """How many best play opens from here to the end. Loops do not count."""
    offers = (find_offer(it.board, it.drawn) for it in best_play(position, budget))
    return sum(
        not before.boxes and after.boxes >= LONG and after.handout.boxes == CHAIN_HANDOUT
        for before, after in pairwise(offers)
        if after.handout
    )
