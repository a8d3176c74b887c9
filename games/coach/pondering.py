"""Thinking about one position for up to a minute, a short stretch at a time."""

from contextlib import suppress
from dataclasses import dataclass, replace

from games.coach.solver import (
    Budget,
    Survey,
    Unproved,
    proof_milliseconds,
    prove,
    settle,
    survey,
    with_control,
)
from games.coach.verdicts import for_seat
from games.engine.answers import LineValue
from games.rules import Position

# In milliseconds.
ALL_THOUGHT = 60_000
ONE_THOUGHT = 3_000
# No luck brings a proof that typically takes this long within the minute.
HOPELESS = 300 * ALL_THOUGHT


@dataclass(frozen=True, slots=True)
class Pondering:
    """What is `found` so far, and whether more time could find more."""

    found: Survey | None = None
    is_done: bool = False


def ponder(position: Position, so_far: Survey | None, milliseconds: int) -> Pondering:
    """Estimates first; then proofs of the result, of the margin, and of each line's value."""
    if so_far is None:
        found = survey(position, milliseconds)
        return Pondering(found, found.is_proved or proof_milliseconds(position) > HOPELESS)
    found, budget = so_far, Budget(milliseconds)
    with suppress(Unproved):
        if found.verdict.proved_result is None:
            found = replace(found, verdict=settle(position, budget.left, found.verdict))
        if not found.verdict.exact:
            verdict = with_control(position, prove(position, budget.left))
            found = Survey.within(position, found.lines, verdict)
        for line in sorted(found.lines, key=lambda line: -found.lines[line].value):
            if not found.lines[line].exact:
                value = for_seat(prove(position.draw(line), budget.left).value, position.turn)
                found = replace(found, lines=found.lines | {line: LineValue(value, True)})
                if budget.spent > milliseconds:
                    break
    return Pondering(found, found.is_proved)
