"""The coach's questions to the engine.

The web process names these functions when it sends them to a worker, so the engine's kernel is
imported only once one of them runs.
"""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from types import ModuleType
from typing import Self

from games.coach.verdicts import Verdict, for_seat, lead, result
from games.engine.answers import Answer, LineValue
from games.engine.offer import find_offer
from games.rules import Position

# Following a line of play that is already proved takes far less than this.
FOLLOW_MILLISECONDS = 300


class Unproved(Exception):
    """The time ran out before the proof."""


class Budget:
    def __init__(self, milliseconds: float) -> None:
        self._begun = time.perf_counter()
        self._milliseconds = milliseconds

    @property
    def spent(self) -> float:
        return 1000 * (time.perf_counter() - self._begun)

    @property
    def left(self) -> float:
        return max(1.0, self._milliseconds - self.spent)


@dataclass(frozen=True, slots=True)
class Survey:
    """Each undrawn line's final margin for the mover."""

    lines: dict[int, LineValue]
    verdict: Verdict

    @classmethod
    def within(cls, position: Position, lines: dict[int, LineValue], verdict: Verdict) -> Self:
        """No line is worth more than the position is proved to be."""
        if verdict.exact and verdict.best is not None:
            most = for_seat(verdict.value, position.turn)
            lines = {line: replace(it, value=min(it.value, most)) for line, it in lines.items()}
            lines[verdict.best] = LineValue(most, True)
        return cls(lines, verdict)

    @property
    def is_proved(self) -> bool:
        return self.verdict.exact and all(it.exact for it in self.lines.values())


def prove(position: Position, milliseconds: float) -> Verdict:
    """Raises `Unproved`."""
    if position.is_over:
        return Verdict(lead(position), None, True)
    answer = _engine().solve(position.board, position.drawn, milliseconds)
    if answer is None:
        raise Unproved
    return _verdict(position, answer)


def estimate(position: Position, milliseconds: float) -> Verdict:
    """Exact all the same, if the time is enough."""
    if position.is_over:
        return prove(position, milliseconds)
    board, drawn = position.board, position.drawn
    return _verdict(
        position, _engine().evaluate(board, drawn, milliseconds, _movers_lead(position))
    )


def settle(position: Position, milliseconds: float, guess: Verdict) -> Verdict:
    """An estimate with its result proved, which is quicker than the margin. Raises `Unproved`."""
    board, drawn = position.board, position.drawn
    found = _engine().solve_result(board, drawn, _movers_lead(position), milliseconds)
    if found is None:
        raise Unproved
    outcome = for_seat(found.outcome, position.turn)
    value = guess.value if result(guess.value) == outcome else outcome * (2 - board.box_count % 2)
    return Verdict(value, found.line, False, chance=(outcome + 1) / 2, is_settled=True)


def proof_milliseconds(position: Position) -> float:
    """How long `prove` typically takes."""
    return _engine().proof_milliseconds(position.board, position.drawn)


def best_play(position: Position, budget: Budget) -> Iterator[Position]:
    """This position and each one after it, to the end of the round. Raises `Unproved`."""
    yield position
    while (best := prove(position, budget.left).best) is not None:
        position = position.draw(best)
        yield position


def with_control(position: Position, verdict: Verdict) -> Verdict:
    if not verdict.exact or verdict.best is None:
        return verdict
    try:
        for later in best_play(position, Budget(FOLLOW_MILLISECONDS)):
            if find_offer(later.board, later.drawn).handout:
                return replace(verdict, control=later.turn)
    except Unproved:
        pass
    return verdict


def survey(position: Position, milliseconds: float) -> Survey:
    """The position itself comes first: it can be proved well before all its lines can."""
    budget = Budget(milliseconds)
    verdict = estimate(position, milliseconds / 3)
    if verdict.best is None:
        return Survey({}, verdict)
    ahead = _movers_lead(position)
    found = _engine().line_values(position.board, position.drawn, budget.left)
    lines = {line: LineValue(ahead + it.value, it.exact) for line, it in found.items()}
    if not verdict.exact and all(it.exact for it in lines.values()):
        best = max(lines, key=lambda line: lines[line].value)
        verdict = Verdict(for_seat(lines[best].value, position.turn), best, True)
    return Survey.within(position, lines, with_control(position, verdict))


def _verdict(position: Position, answer: Answer) -> Verdict:
    value = lead(position) + for_seat(answer.value, position.turn)
    if answer.exact or answer.chance is None:
        return Verdict(value, answer.line, answer.exact)
    chance = 1 - answer.chance if position.turn else answer.chance
    return Verdict(value, answer.line, False, chance=chance, is_settled=answer.chance in (0, 1))


def _movers_lead(position: Position) -> int:
    return for_seat(lead(position), position.turn)


def _engine() -> ModuleType:
    from games.engine import analysis

    return analysis
