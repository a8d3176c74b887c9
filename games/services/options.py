"""What a new match may be like."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Match, Mode
from games.models.modes import ALLOWS
from games.rules import Start
from games.rules.board import MAX_SIDE
from games.rules.clock import MAX_BANK_SECONDS, MAX_INCREMENT_SECONDS
from games.rules.match import DAY_SECONDS, MAX_ROUNDS_TO_WIN, MIN_SIDE, SLOW_SECONDS
from games.rules.seats import MAX_SEATS
from games.runtime.refusals import Malformed

HOST, GUEST, COIN = "host", "guest", "coin"
FOR_TWO = gettext_lazy("This kind of match is for two players.")


@dataclass(frozen=True, slots=True)
class Options:
    """Each is a column of `Match`. Raises `Malformed`."""

    rows: int = 6
    cols: int = 6
    start: str = Start.STANDARD.value
    rounds_to_win: int = 3
    turn_seconds: int | None = 30
    alternate: bool = False
    rated: bool = False
    listed: bool = False
    seat_count: int = 2
    clock_seconds: int | None = None
    clock_increment: int = 0

    def __post_init__(self) -> None:
        if not (MIN_SIDE <= self.rows <= MAX_SIDE and MIN_SIDE <= self.cols <= MAX_SIDE):
            raise Malformed(_("A board has 2 to 12 boxes a side."))
        if not 1 <= self.rounds_to_win <= MAX_ROUNDS_TO_WIN:
            raise Malformed(_("A match is played to between 1 and 5 points."))
        if self.clock_seconds is not None:  # a game clock replaces the clock for each line
            object.__setattr__(self, "turn_seconds", None)
            if not 1 <= self.clock_seconds <= MAX_BANK_SECONDS:
                raise Malformed(_("A game clock starts with between a second and three hours."))
            if not 0 <= self.clock_increment <= MAX_INCREMENT_SECONDS:
                raise Malformed(_("A game clock adds up to 180 seconds a turn."))
        else:
            object.__setattr__(self, "clock_increment", 0)
        seconds = self.turn_seconds
        if not (seconds is None or 1 <= seconds <= DAY_SECONDS or seconds in SLOW_SECONDS):
            raise Malformed(_("A clock gives each line from a second to a day, or 3 or 7 days."))
        if not 2 <= self.seat_count <= MAX_SEATS:
            raise Malformed(_("A match has 2 to 4 players."))
        if self.start not in tuple(Start):
            raise Malformed(_("The start is standard, quick, swedish or icelandic."))

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(**{field.name: getattr(match, field.name) for field in fields(cls)})

    def within(self, mode: Mode) -> Self:
        """Without whatever this mode does not allow."""
        allows = ALLOWS[mode]
        if self.seat_count > 2 and not allows.more_seats:
            raise Malformed(FOR_TWO)
        return replace(
            self,
            rated=self.rated and allows.rated and self.seat_count == 2,
            listed=self.listed and allows.listed,
            turn_seconds=self.turn_seconds if allows.clocks else None,
            clock_seconds=self.clock_seconds if allows.clocks else None,
        )

    def columns(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}
