"""The shapes of requests and answers."""

from typing import Annotated, Any, Literal

from ninja import Field, Schema
from pydantic import BaseModel, StrictBool, StrictInt, StrictStr

from games.engine.levels import DEFAULT_LEVEL, LEVELS
from games.queries.state import MatchState
from games.rules import Start
from games.services.options import Options

Json = dict[str, Any]
Text = Annotated[StrictStr, Field(max_length=4096, pattern=r"^[^\x00]*$")]


class Credentials(BaseModel):
    username: Text
    password: Text


class NewToken(Schema):
    token: str
    name: str


class MatchOptions(BaseModel):
    rows: StrictInt = 6
    cols: StrictInt = 6
    rounds_to_win: StrictInt = 3
    turn_seconds: StrictInt | None = 30
    start: Start = Start.STANDARD
    alternate: StrictBool = False
    rated: StrictBool = False
    listed: StrictBool = False
    first: Literal["host", "guest", "coin"] = "host"

    def options(self) -> Options:
        return Options(**self.model_dump(mode="json", include=set(Options().columns())))


class NewMatch(MatchOptions):
    mode: Literal["private", "quick", "computer", "local"]
    level: Literal[LEVELS] = DEFAULT_LEVEL  # type: ignore[valid-type]
    names: tuple[Text, Text] = ("", "")


class Move(BaseModel):
    round: StrictInt
    ply: StrictInt
    line: StrictInt


class Resignation(BaseModel):
    scope: Literal["round", "match"]
    round: StrictInt | None = None


class Player(Schema):
    name: str
    bot: bool
    level: str | None


class RoundState(Schema):
    number: int
    status: Literal["playing", "finished"]
    first: int
    lines: list[int]
    automatic: list[int]
    turn: int | None
    boxes: list[int]
    winner: int | None
    assisted: bool
    deadline: str | None


class MatchOut(Schema):
    id: str
    status: Literal["waiting", "playing", "finished", "abandoned", "cancelled"]
    mode: str
    rows: int
    cols: int
    start: str
    rounds_to_win: int
    turn_seconds: int | None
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
    match, round_, deadline = state.with_users().match, state.round, state.deadline
    rules = ("mode", "rows", "cols", "start", "rounds_to_win", "turn_seconds", "rated")
    copied = (*rules, "status", "version", "winner")
    return {name: getattr(match, name) for name in copied} | {
        "id": match.code,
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
        and {
            "number": round_.number,
            "status": "finished" if round_.is_over else "playing",
            "first": round_.first,
            "lines": list(round_.position.lines),
            "automatic": round_.automatic_plies,
            "turn": None if round_.is_over else round_.turn,
            "boxes": list(round_.boxes),
            "winner": round_.winner,
            "assisted": round_.assisted,
            "deadline": deadline and deadline.isoformat(timespec="milliseconds")[:-6] + "Z",
        },
    }
