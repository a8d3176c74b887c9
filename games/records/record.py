from dataclasses import dataclass, field

from games.records.phrase import Phrase
from games.rules import Board, Position, Start


@dataclass(frozen=True, slots=True)
class RoundRecord:
    """`first` and `resigned` are seats; `automatic` holds the plies that the clock drew."""

    lines: tuple[int, ...] = ()
    first: int = 0
    automatic: frozenset[int] = frozenset()
    resigned: int | None = None


@dataclass(frozen=True, slots=True)
class Record:
    """A match. A player whom the file does not name has the empty name.

    `warnings` are doubts about the file that did not stop it from being read. `other_reading`
    is the game that the same file would be in another format. `resigned` is the seat that gave
    up the whole match, and `timed_out` the one that lost it by timeouts.
    """

    board: Board
    start: Start = Start.STANDARD
    players: tuple[str, str] = ("", "")
    rounds: tuple[RoundRecord, ...] = ()
    tags: dict[str, str] = field(default_factory=dict)
    warnings: tuple[Phrase, ...] = field(default=(), compare=False)
    other_reading: "Record | None" = field(default=None, compare=False)
    resigned: int | None = None
    timed_out: int | None = None

    def position(self, round_: RoundRecord) -> Position:
        """The board at the end of one of this record's rounds."""
        return Position.after(self.board, round_.lines, self.start, round_.first)
