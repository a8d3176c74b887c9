"""A match as it stands: its row, its seats and the latest round. Two seats take one statement."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from games.models import Call, Due, Match, Round, Seat, Status, User
from games.models.match import CODE
from games.models.prepared import Select
from games.names import marks
from games.rules.clock import OPENING_SECONDS, Clock, banks_run
from games.rules.match import TIMEOUTS_TO_FORFEIT, seconds_for_line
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
_CLOCKS = (Due.CLOCK, Due.FLAG)
_USER = Select("{u} WHERE u.id = %s", u=User)


class Progress(NamedTuple):
    """What changes with each line. `ends` is a timestamp, and `allowed` the seconds before it."""

    round: int
    ply: int
    turn: int
    again: bool
    ends: float | None
    allowed: int
    banks: str = ""
    out: str = ""
    is_opening: bool = False


@dataclass(slots=True)
class MatchState:
    match: Match
    seats: list[Seat | None]
    round: Round | None
    named_for: int | None = None  # whose names the seats show; see `sight.name_seats`
    _calls: list[Call] | None = None

    def __post_init__(self) -> None:
        if len(self.seats) > 2:
            self.name_computers()

    def name_computers(self) -> None:
        computers = [seat for seat in self.taken if seat.level]
        for seat in computers:
            seat.has_colleagues = len(computers) > 1

    @property
    def calls(self) -> list[Call]:
        match = self.match
        if self._calls is None and match.status == Status.WAITING and match.seat_count > 2:
            self._calls = list(match.calls.select_related("user").order_by("pk"))
        return self._calls or []

    def awaits_answer(self, user_id: int | None) -> bool:
        if user_id is None or self.match.status != Status.WAITING:
            return False
        called = [call.user_id for call in self.calls if not call.declined]
        return user_id in (self.match.invited_id, *called)

    @property
    def invited_ids(self) -> list[int]:
        """Those for whom a seat is kept, whatever they have answered."""
        invited = self.match.invited_id
        return [invited] if invited else [call.user_id for call in self.calls]

    @property
    def taken(self) -> list[Seat]:
        return [seat for seat in self.seats if seat]

    @property
    def live_round(self) -> Round | None:
        """The round in which lines are being drawn, if there is one."""
        return self.round if self.round and not self.round.is_over else None

    @property
    def deadline(self) -> datetime | None:
        return self.match.due_at if self.match.due_for in _CLOCKS else None

    @property
    def progress(self) -> Progress | None:
        round_, deadline = self.live_round, self.deadline
        if round_ is None:
            return None
        ends = deadline.timestamp() if deadline else None
        match, is_opening = self.match, False
        allowed = seconds_for_line(match.turn_seconds or 0, round_.number, round_.ply)
        if match.clock_seconds:
            is_opening = not banks_run(round_.position)
            allowed = OPENING_SECONDS if is_opening else match.clock_seconds
        out = "".join(map(str, round_.position.out)) if round_.exits else ""
        place = round_.number, round_.ply, round_.turn, round_.draws_again
        return Progress(*place, ends, allowed, round_.banks, out, is_opening)

    def clock_at(self, moment: datetime) -> Clock | None:
        """The latest round's banks, with the mover's run down to this moment."""
        round_, deadline = self.round, self.deadline
        if round_ is None or (clock := round_.clock) is None:
            return None
        if deadline is None or not banks_run(round_.position):
            return clock
        return clock.with_left(round_.turn, (deadline - moment) // timedelta(milliseconds=1))

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(seat.points if seat else 0 for seat in self.seats)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.label if seat else "" for seat in self.seats)

    @property
    def marks(self) -> tuple[str, ...]:
        return marks(*self.names)

    @property
    def host(self) -> Seat:
        """Whoever sat down first."""
        return min(self.taken, key=lambda seat: (bool(seat.level), seat.pk))

    @property
    def still_in(self) -> list[Seat]:
        """The seats that have not left the match."""
        return [seat for seat in self.taken if not seat.left]

    def others(self, number: int) -> list[Seat]:
        return [seat for seat in self.taken if seat.number != number]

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
            mover = self.seat(self.live_round.turn)
            return number if mover.level else mover.number
        return number

    def require_seat(self, user_id: int | None) -> int:
        number = self.seat_of(user_id)
        if number is None:
            raise NotYourSeat
        return number

    def has_yet_to_draw(self, number: int) -> bool:
        """In the round that is being played."""
        return self.live_round is not None and str(number) not in self.live_round.movers

    def has_left(self, number: int) -> bool:
        """On one device, whoever holds it goes on acting for the others."""
        return bool(self.seat(number).left) and not self.match.allows.one_owner

    def may_claim(self, number: int) -> bool:
        playing = self.match.status == Status.PLAYING
        return playing and not self.seat(number).left and bool(self.claimable(number))

    def claimable(self, number: int) -> list[Seat]:
        """Those whom this seat may claim out."""
        late = [seat for seat in self.still_in if seat.timeouts >= TIMEOUTS_TO_FORFEIT]
        return [seat for seat in late if seat.number != number]

    def with_users(self) -> "MatchState":
        for seat in self.taken:
            if seat.user_id and not Seat.user.is_cached(seat):
                (seat.user,) = _USER.first(seat.user_id)
        return self

    @property
    def people(self) -> list[User]:
        """Those who are seated or invited."""
        users = [*(seat.user for seat in self.with_users().taken), self.match.invited]
        users += [call.user for call in self.calls]
        return [user for user in users if user]


def load(code: str) -> MatchState:
    """Raises `UnknownMatch`."""
    if not CODE.fullmatch(code):
        raise UnknownMatch
    match, first, second, round_ = _STATE.first(code)
    if match is None:
        raise UnknownMatch
    if round_:
        round_._state.fields_cache["match"] = match
    if match.seat_count > 2:
        seats = {seat.number: seat for seat in Seat.objects.filter(match=match)}
        return MatchState(match, list(map(seats.get, range(match.seat_count))), round_)
    return MatchState(match, [first, second], round_)


def versions(codes: list[str]) -> dict[str, int]:
    return dict(Match.objects.filter(code__in=codes).values_list("code", "version"))
