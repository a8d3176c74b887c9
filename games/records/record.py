from dataclasses import dataclass, field
from enum import StrEnum

from games.records.phrase import Phrase
from games.rules import Board, Position, Start
from games.rules.position import Exit


class Departure(StrEnum):
    """How a seat lost a whole match early. Each is the name of its tag."""

    RESIGNED = "Resigned"
    TIMED_OUT = "TimedOut"
    OUT_OF_TIME = "OutOfTime"
    ABSENT = "Absent"


@dataclass(frozen=True, slots=True)
class RoundRecord:
    """`first` and `resigned` are seats; `automatic` holds the plies that the clock drew.

    If the round ended `on_time`, `resigned` is the seat whose time ran out. `exits` are those
    after which others played on. `times` has the milliseconds left after each line, or is empty.
    """

    lines: tuple[int, ...] = ()
    first: int = 0
    automatic: frozenset[int] = frozenset()
    resigned: int | None = None
    on_time: bool = False
    given: tuple[int, ...] = ()
    exits: tuple[Exit, ...] = ()
    times: tuple[int | None, ...] = ()


@dataclass(frozen=True, slots=True)
class Record:
    """A match. A player whom the file does not name has the empty name.

    `warnings` are doubts about the file that did not stop it from being read. `other_reading`
    is the game that the same file would be in another format. `departures` are by seat, and
    `clock` is a game clock's seconds and increment.
    """

    board: Board
    start: Start = Start.STANDARD
    players: tuple[str, ...] = ("", "")
    rounds: tuple[RoundRecord, ...] = ()
    tags: dict[str, str] = field(default_factory=dict)
    warnings: tuple[Phrase, ...] = field(default=(), compare=False)
    other_reading: "Record | None" = field(default=None, compare=False)
    departures: dict[int, Departure] = field(default_factory=dict)
    clock: tuple[int, int] | None = None

    def tag(self, name: str) -> str:
        """In any letter case. Empty if there is none."""
        return next((it for key, it in self.tags.items() if key.lower() == name.lower()), "")

    def position(self, round_: RoundRecord) -> Position:
        """The board at the end of one of this record's rounds."""
        seats = len(self.players)
        return Position.after(
            self.board, round_.lines, self.start, round_.first, round_.given, seats, round_.exits
        )
