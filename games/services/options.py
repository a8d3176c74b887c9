"""What a new match may be like."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

from django.utils.translation import gettext as _

from games.models import Match, Mode
from games.models.modes import ALLOWS
from games.rules import Start
from games.rules.board import MAX_SIDE
from games.rules.match import DAY_SECONDS, MAX_ROUNDS_TO_WIN, MIN_SIDE
from games.runtime.refusals import Malformed

HOST, GUEST, COIN = "host", "guest", "coin"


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

    def __post_init__(self) -> None:
        if not (MIN_SIDE <= self.rows <= MAX_SIDE and MIN_SIDE <= self.cols <= MAX_SIDE):
            raise Malformed(_("A board has 2 to 12 boxes a side."))
        if not 1 <= self.rounds_to_win <= MAX_ROUNDS_TO_WIN:
            raise Malformed(_("A match is played to between 1 and 5 points."))
        if self.turn_seconds is not None and not 1 <= self.turn_seconds <= DAY_SECONDS:
            raise Malformed(_("A clock gives between a second and a day for each line."))
        if self.start not in tuple(Start):
            raise Malformed(_("The start is standard, swedish or icelandic."))

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(**{field.name: getattr(match, field.name) for field in fields(cls)})

    def within(self, mode: Mode) -> Self:
        """Without whatever this mode does not allow."""
        allows = ALLOWS[mode]
        return replace(
            self,
            rated=self.rated and allows.rated,
            listed=self.listed and allows.listed,
            turn_seconds=self.turn_seconds if allows.clocks else None,
        )

    def columns(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}
