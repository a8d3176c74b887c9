"""A match as it stands: its row, both seats and the latest round, read in one statement."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from games.models import Due, Match, Round, Seat, Status, User
from games.models.match import CODE
from games.models.prepared import Select
from games.names import marks
from games.rules.match import TIMEOUTS_TO_FORFEIT, seconds_for_line
from games.runtime import limits
from games.runtime.refusals import NotYourSeat, UnknownMatch

_STATE = Select(
    """{m}
    LEFT JOIN {a} ON a.match_id = m.id AND a.number = 0
    LEFT JOIN {b} ON b.match_id = m.id AND b.number = 1
    LEFT JOIN {r} ON r.match_id = m.id AND r.number = m.round_number
    WHERE m.code = %s""",
    m=Match,
    a=Seat,
    b=Seat,
    r=Round,
)
_USER = Select("{u} WHERE u.id = %s", u=User)


class Progress(NamedTuple):
    """What changes with each line. `ends` is a timestamp, and `allowed` the seconds before it."""

    round: int
    ply: int
    turn: int
    again: bool
    ends: float | None
    allowed: int


@dataclass(slots=True)
class MatchState:
    match: Match
    seats: list[Seat | None]
    round: Round | None

    @property
    def taken(self) -> list[Seat]:
        return [seat for seat in self.seats if seat]

    @property
    def live_round(self) -> Round | None:
        """The round in which lines are being drawn, if there is one."""
        return self.round if self.round and not self.round.is_over else None

    @property
    def deadline(self) -> datetime | None:
        return self.match.due_at if self.match.due_for == Due.CLOCK else None

    @property
    def progress(self) -> Progress | None:
        round_, deadline = self.live_round, self.deadline
        if round_ is None:
            return None
        ends = deadline.timestamp() if deadline else None
        allowed = seconds_for_line(self.match.turn_seconds or 0, round_.number, round_.ply)
        return Progress(round_.number, round_.ply, round_.turn, round_.draws_again, ends, allowed)

    @property
    def points(self) -> tuple[int, int]:
        first, second = (seat.points if seat else 0 for seat in self.seats)
        return first, second

    @property
    def names(self) -> tuple[str, str]:
        first, second = (seat.label if seat else "" for seat in self.seats)
        return first, second

    @property
    def marks(self) -> tuple[str, str]:
        return marks(*self.names)

    def seat(self, number: int) -> Seat:
        """A seat that is known to be taken."""
        seat = self.seats[number]
        assert seat is not None
        return seat

    def seat_of(self, user_id: int | None) -> int | None:
        """The seat this user acts for. On one device that is the mover's."""
        if user_id is None:
            return None
        number = next((seat.number for seat in self.taken if seat.user_id == user_id), None)
        if number is not None and self.match.allows.one_owner and self.live_round:
            return self.live_round.turn
        return number

    def require_seat(self, user_id: int | None) -> int:
        number = self.seat_of(user_id)
        if number is None:
            raise NotYourSeat
        return number

    def may_claim(self, number: int) -> bool:
        playing = self.match.status == Status.PLAYING
        return playing and self.seat(1 - number).timeouts >= TIMEOUTS_TO_FORFEIT

    def with_users(self) -> "MatchState":
        for seat in self.taken:
            if seat.user_id and not Seat.user.is_cached(seat):
                (seat.user,) = _USER.first(seat.user_id)
        return self


def load(code: str) -> MatchState:
    """Raises `UnknownMatch`."""
    if not CODE.fullmatch(code):
        raise UnknownMatch
    match, first, second, round_ = _STATE.first(code)
    if match is None:
        raise UnknownMatch
    if round_:
        round_._state.fields_cache["match"] = match
    return MatchState(match, [first, second], round_)


def look_up(code: str, address: str, user_id: int | None) -> MatchState:
    """`load` for a code from outside. An address that guesses wrongly too often must wait.

    Its right guesses wait too, or the limit would hide nothing. Seated players never do.
    """
    try:
        state = load(code)
    except UnknownMatch:
        limits.UNKNOWN_CODES.spend(address)
        raise
    if state.seat_of(user_id) is None:
        limits.UNKNOWN_CODES.check(address)
    return state


def versions(codes: list[str]) -> dict[str, int]:
    return dict(Match.objects.filter(code__in=codes).values_list("code", "version"))
