"""A round's lines, judged by the verdicts on the positions before and after each."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import accumulate

from games.coach.reasons import Reason, kind_of, reason_for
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
    def is_settled(self) -> bool:
        """Whether the result is proved on both sides of the line, if not the margin."""
        return None not in (self.before.proved_result, self.after.proved_result)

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

    @property
    def kind(self) -> Reason | None:
        """Every proved mistake has one."""
        if not (self.exact and self.loss) or self.before.best is None:
            return None
        return kind_of(self.position, self.line, self.before.best)

    @property
    def better(self) -> tuple[int, ...]:
        """The whole better turn. Empty if only its first line is known."""
        if self.before.contrast and self.before.contrast.better:
            return self.before.contrast.better
        if self.before.best is None:
            return ()
        after = self.position.draw(self.before.best)
        return (self.before.best,) if after.turn != self.seat or after.is_over else ()


class Cause(Enum):
    RESIGNATION = auto()
    TIMEOUTS = auto()
    CLOCK = auto()
    ABSENCE = auto()


@dataclass(frozen=True, slots=True)
class Forfeit:
    """The `seat` that lost a round before its last line."""

    seat: int
    cause: Cause = Cause.RESIGNATION


class Review:
    """`verdicts` run backwards from the round's last position, and may stop before its first."""

    def __init__(
        self, final: Position, verdicts: Sequence[Verdict], forfeit: Forfeit | None = None
    ) -> None:
        self.final, self.forfeit = final, forfeit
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

    @cached_property
    def mistakes(self) -> list[Step]:
        return [
            step
            for step in self.steps
            if step is self.turning_point
            or step.loss >= (1 if step.exact else LEAST_ESTIMATED_LOSS)
        ]

    @property
    def loser(self) -> int | None:
        """Who lost the round in fact, whatever best play would have given."""
        if self.forfeit:
            return self.forfeit.seat
        return None if self.final.winner is None else 1 - self.final.winner

    def costliest(self, seat: int | None = None, since: int = 0) -> list[Step]:
        """One seat's mistakes from a ply on, or everybody's. Proved ones come before estimates."""
        own = (it for it in self.mistakes if seat in (None, it.seat) and it.ply >= since)
        return sorted(own, key=lambda it: (not it.exact, -it.loss, it is not self.turning_point))

    def focus(self, seat: int | None = None, since: int = 0) -> Step | None:
        """The line to open on, for the player in `seat` or else for the loser."""
        seat = self.loser if seat is None else seat
        if self.turning_point and self.turning_point.ply >= since:
            return self.turning_point
        first_lines = (it for it in self.steps if seat in (None, it.seat) and it.ply >= since)
        return next(
            iter(self.costliest(seat, since)), next(first_lines, None) if self.is_complete else None
        )

    @property
    def proved_lines(self) -> int:
        """How many of the round's last lines are proved, without a gap."""
        unproved = [step.ply for step in self.steps if not step.exact]
        return self.final.ply - 1 - max(unproved) if unproved else len(self.steps)
