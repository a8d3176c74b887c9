"""What the engine says about a position. `exact` means that the value is proved."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Answer:
    """The line to draw, and the mover's margin among the boxes still open.

    `chance` is the mover's expected score, a tie counting half, if the engine was told the score.
    """

    line: int
    value: int
    exact: bool
    chance: float | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class LineValue:
    """The mover's margin if they draw one particular line, the boxes it closes included."""

    value: int
    exact: bool


@dataclass(frozen=True, slots=True)
class Result:
    """The proved `outcome` for the mover: 1 a win, 0 a tie, -1 a loss. `line` secures it."""

    line: int
    outcome: int

    @property
    def chance(self) -> float:
        return (self.outcome + 1) / 2
