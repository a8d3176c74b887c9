"""A position to solve: a lesson's or a puzzle's."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.coach.review import Step
from games.coach.reviewing import nearest_best
from games.coach.solver import Budget, best_play, prove
from games.rules import Board, IllegalLine, Position


@dataclass(frozen=True, slots=True)
class Attempt:
    """`ending` is the round played out at best after the turn. `slip` is the line that failed."""

    ending: Position
    slip: Step | None = None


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
    budget, slip = Budget(milliseconds), None
    before = prove(position, budget.left)
    for line in lines:
        after = prove(position.draw(line), budget.left)
        step = Step(position, line, before, after)
        if slip is None and (step.loss if strict else step.worsens_result):
            slip = Step(position, line, nearest_best(position, line, before), after)
        position, before = position.draw(line), after
    *_, ending = best_play(position, budget)
    return Attempt(ending, slip)
