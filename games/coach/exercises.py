"""A position to solve: a lesson's or a puzzle's."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from games.coach.contrasts import contrasted
from games.coach.review import Step
from games.coach.reviewing import nearest_best
from games.coach.solver import Budget, Unproved, best_play, prove, with_control
from games.rules import Board, IllegalLine, Position
from games.rules.practice import practice_choices


@dataclass(frozen=True, slots=True)
class Attempt:
    """`ending` is the round played out at best after the turn. `slip` is the line that failed.

    A right turn may have passed over a `temptation`: a natural line with a worse result.
    """

    ending: Position
    slip: Step | None = None
    temptation: Step | None = None


def key_of(board: Board, drawn: int) -> str:
    """Progress is kept under this, so that it outlives any renumbering."""
    return f"{board.rows}x{board.cols}:{drawn:x}"


def after_turn(position: Position, lines: Sequence[int]) -> Position:
    """Raises `IllegalLine` unless the lines are one whole turn."""
    mover = position.turn
    for line in lines:
        if position.turn != mover:
            raise IllegalLine("the turn had already passed")
        position = position.draw(line)
    if position.turn == mover and not position.is_over:
        raise IllegalLine("the turn is not over")
    return position


def judge(position: Position, lines: Sequence[int], strict: bool, milliseconds: int) -> Attempt:
    """A turn must keep the result or, if `strict`, every box. With no lines, the solution.

    Raises `Unproved`.
    """
    budget, start, slip = Budget(milliseconds), position, None
    before = prove(position, budget.left)
    for line in lines:
        after = prove(position.draw(line), budget.left)
        step = Step(position, line, before, after)
        if slip is None and (step.loss if strict else step.worsens_result):
            after = with_control(position.draw(line), after)
            slip = Step(
                position, line, nearest_best(position, line, with_control(position, before)), after
            )
            slip = replace(slip, before=contrasted(slip, budget.left))
        position, before = position.draw(line), after
    *_, ending = best_play(position, budget)
    if slip:
        return Attempt(ending, slip)
    with suppress(Unproved):
        return Attempt(ending, temptation=_temptation(start, ending, Budget(budget.left / 4)))
    return Attempt(ending)


def _temptation(position: Position, solution: Position, budget: Budget) -> Step | None:
    """The first point in the turn at which a player who never looks ahead could go wrong."""
    seat = position.turn
    for line in solution.lines[position.ply :]:
        if position.turn != seat:
            break
        best = replace(prove(position, budget.left), best=line)
        for natural in practice_choices(position.board, position.drawn):
            step = Step(position, natural, best, prove(position.draw(natural), budget.left))
            if step.worsens_result:
                return step
        position = position.draw(line)
    return None
