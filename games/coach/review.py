"""A round's lines, judged by the verdicts on the positions before and after each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from games.coach.reasons import Reason, reason_for
from games.coach.verdicts import Verdict, for_seat, result
from games.rules import Position

# Estimates differ from one line to the next by less than this for no good reason.
LEAST_ESTIMATED_LOSS = 6


def positions_of(final: Position) -> list[Position]:
    """The round at each ply, from the opening to `final`."""
    return list(accumulate(final.lines, Position.draw, initial=final.at(0)))


@dataclass(frozen=True, slots=True)
class Step:
    """One `line`, drawn in `position`."""

    position: Position
    line: int
    before: Verdict
    after: Verdict

    @property
    def ply(self) -> int:
        return self.position.ply

    @property
    def seat(self) -> int:
        return self.position.turn

    @property
    def exact(self) -> bool:
        return self.before.exact and self.after.exact

    @property
    def margins(self) -> tuple[int, int]:
        """The mover's final margin after the best line, and after this one."""
        return for_seat(self.before.value, self.seat), for_seat(self.after.value, self.seat)

    @property
    def loss(self) -> int:
        best, played = self.margins
        return 0 if self.line == self.before.best else max(0, best - played)

    @property
    def boxes_lost(self) -> int:
        """A box that changes hands moves the margin by two."""
        return (self.loss + 1) // 2

    @property
    def worsens_result(self) -> bool:
        best, played = self.margins
        return self.loss > 0 and result(played) < result(best)

    @property
    def reason(self) -> Reason | None:
        if not (self.exact and self.loss) or self.before.best is None:
            return None
        return reason_for(self.position, self.line, self.before.best)


class Review:
    """`verdicts` run backwards from the round's last position, and may stop before its first."""

    def __init__(self, final: Position, verdicts: Sequence[Verdict]) -> None:
        self.final = final
        self.verdicts = {final.ply - back: verdict for back, verdict in enumerate(verdicts)}

    @property
    def is_complete(self) -> bool:
        return 0 in self.verdicts

    @cached_property
    def steps(self) -> list[Step]:
        return [
            Step(position, line, self.verdicts[ply], self.verdicts[ply + 1])
            for ply, (position, line) in enumerate(
                zip(positions_of(self.final), self.final.lines, strict=False)
            )
            if ply in self.verdicts
        ]

    @cached_property
    def turning_point(self) -> Step | None:
        """The last line that changed the result. Reviewing earlier lines never moves it."""
        for step in reversed(self.steps):
            ends_so = result(step.after.value) == result(self.verdicts[self.final.ply].value)
            if step.worsens_result and ends_so:
                return step
        return None

    @property
    def mistakes(self) -> list[Step]:
        return [
            step
            for step in self.steps
            if step is self.turning_point
            or step.loss >= (1 if step.exact else LEAST_ESTIMATED_LOSS)
        ]

    @property
    def proved_lines(self) -> int:
        """How many of the round's last lines are proved, without a gap."""
        unproved = [step.ply for step in self.steps if not step.exact]
        return self.final.ply - 1 - max(unproved) if unproved else len(self.steps)
