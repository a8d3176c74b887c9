"""What the engine says about a position. `exact` means that the value is proved."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Answer:
    """The line to draw, and the mover's margin among the boxes still open."""

    line: int
    value: int
    exact: bool


@dataclass(frozen=True, slots=True)
class LineValue:
    """The mover's margin if they draw one particular line, the boxes it closes included."""

    value: int
    exact: bool
