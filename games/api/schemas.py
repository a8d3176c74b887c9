"""The shapes of requests and answers."""

from typing import Annotated, Any, Literal

from django.utils import timezone
from ninja import Field, Schema
from pydantic import BaseModel, StrictBool, StrictInt, StrictStr

from games.engine.levels import DEFAULT_LEVEL, LEVELS
from games.queries.sight import name_seats
from games.queries.state import MatchState
from games.rules import Start
from games.rules.board import MAX_SIDE
from games.rules.clock import MAX_BANK_SECONDS, MAX_INCREMENT_SECONDS
from games.rules.match import MAX_ROUNDS_TO_WIN, MIN_SIDE, SLOW_SECONDS
from games.rules.seats import MAX_SEATS
from games.services.options import Options

Json = dict[str, Any]
Text = Annotated[StrictStr, Field(max_length=4096, pattern=r"^[^\x00]*$")]


class Credentials(BaseModel):
    username: Text
    password: Text


class NewToken(Schema):
    token: str
    name: str


class GameClock(BaseModel):
    seconds: StrictInt = Field(ge=1, le=MAX_BANK_SECONDS)
    increment: StrictInt = Field(0, ge=0, le=MAX_INCREMENT_SECONDS)


def _between(default: int, least: int, most: int) -> Any:
    """The range is for the schema. `Options` enforces it, with a sentence."""
    return Field(default, json_schema_extra={"minimum": least, "maximum": most})


class MatchOptions(BaseModel):
    rows: StrictInt = _between(6, MIN_SIDE, MAX_SIDE)
    cols: StrictInt = _between(6, MIN_SIDE, MAX_SIDE)
    rounds_to_win: StrictInt = _between(3, 1, MAX_ROUNDS_TO_WIN)
    turn_seconds: StrictInt | None = _between(30, 1, max(SLOW_SECONDS))
    clock: GameClock | None = None
    seats: StrictInt = _between(2, 2, MAX_SEATS)
    start: Start = Start.STANDARD
    alternate: StrictBool = False
    rated: StrictBool = False
    listed: StrictBool = False
    first: Literal["host", "guest", "coin"] = "host"

    def options(self) -> Options:
        chosen = self.model_dump(mode="json", include=set(Options().columns()))
        if self.seats > 2 and "rounds_to_win" not in self.model_fields_set:
            chosen["rounds_to_win"] = 1
        if self.clock:
            chosen |= {"clock_seconds": self.clock.seconds, "clock_increment": self.clock.increment}
        return Options(**chosen, seat_count=self.seats)


class Level(BaseModel):
    level: Literal[LEVELS] = DEFAULT_LEVEL  # type: ignore[valid-type]


class NewMatch(MatchOptions, Level):
    mode: Literal["private", "quick", "computer", "local"]
    names: list[Text] = Field(["", ""], max_length=MAX_SEATS)
    computers: list[Text] = Field([], max_length=MAX_SEATS - 1)


class Move(BaseModel):
    round: StrictInt
    ply: StrictInt
    line: StrictInt


class Resignation(BaseModel):
    scope: Literal["round", "match"]
    round: StrictInt | None = None
    seat: StrictInt | None = None


class Player(Schema):
    name: str
    bot: bool
    level: str | None


class RoundState(Schema):
    number: int
    status: Literal["playing", "finished"]
    first: int
    given: list[int]
    lines: list[int]
    automatic: list[int]
    turn: int | None
    boxes: list[int]
    winner: int | None
    assisted: bool
    deadline: str | None
    time_left: list[int] | None
    out: list[int]


class MatchOut(Schema):
    id: str
    status: Literal["waiting", "playing", "finished", "abandoned", "cancelled"]
    mode: str
    rows: int
    cols: int
    start: str
    rounds_to_win: int
    turn_seconds: int | None
    clock: GameClock | None
    seats: int
    rated: bool
    version: int
    players: list[Player | None]
    you: int | None
    points: list[int]
    winner: int | None
    round: RoundState | None


class LeaderboardRow(Schema):
    rank: int
    name: str
    points: int
    won: int
    played: int
    boxes: int


class LeaderboardOut(Schema):
    rows: list[LeaderboardRow]
    has_next: bool


def describe(state: MatchState, user_id: int | None) -> Json:
    """A `MatchOut` as this user sees it."""
    name_seats(user_id, state)
    match, round_, deadline = state.with_users().match, state.round, state.deadline
    rules = ("mode", "rows", "cols", "start", "rounds_to_win", "turn_seconds", "rated")
    clock, position = state.clock_at(timezone.now()), round_ and round_.position
    copied = (*rules, "status", "version", "winner")
    return {name: getattr(match, name) for name in copied} | {
        "id": match.code,
        "seats": match.seat_count,
        "clock": match.clock_seconds
        and {"seconds": match.clock_seconds, "increment": match.clock_increment},
        "players": [
            seat
            and {
                "name": seat.label,
                "bot": bool(seat.player and seat.player.is_bot),
                "level": seat.level or None,
            }
            for seat in state.seats
        ],
        "you": state.seat_of(user_id),
        "points": list(state.points),
        "round": round_
        and position
        and {
            "number": round_.number,
            "status": "finished" if round_.is_over else "playing",
            "first": round_.first,
            "given": position.began_with,
            "lines": list(position.lines),
            "out": position.out,
            "time_left": clock and list(clock.banks),
            "automatic": round_.automatic_plies,
            "turn": None if round_.is_over else round_.turn,
            "boxes": list(round_.boxes),
            "winner": round_.winner,
            "assisted": round_.assisted,
            "deadline": deadline and deadline.isoformat(timespec="milliseconds")[:-6] + "Z",
        },
    }
