"""Tournaments."""

from typing import Literal

from ninja import Router, Schema
from pydantic import AwareDatetime, BaseModel, StrictInt

from games.api import access
from games.api.access import ApiRequest
from games.api.schemas import Json, MatchOptions, Text
from games.features.tournaments import limits, queries
from games.features.tournaments.formats import PLANNED
from games.features.tournaments.models import Entrant, Tournament
from games.features.tournaments.services import director, entrants, hosting
from games.features.tournaments.standings import games_of, standings
from games.models import Status
from games.runtime.addresses import address_of

router = Router(tags=["Tournaments"])
token = access.Bearer(of_match=False)
anyone = access.OptionalBearer(required=False, of_match=False)


class NewTournament(MatchOptions):
    title: Text = ""
    format: Literal[*PLANNED]  # type: ignore[valid-type]
    rounds: StrictInt | None = None
    cycles: StrictInt = 1
    pause_seconds: StrictInt = 15
    starts_at: AwareDatetime | None = None
    rounds_to_win: StrictInt = 1


class Entry(BaseModel):
    name: Text | None = None


class EntrantOut(Schema):
    name: str
    rank: int
    score: int


class PairingOut(Schema):
    round: int
    players: list[str]
    match: str | None
    winner: str | None


class TournamentOut(Schema):
    id: str
    title: str
    format: str
    status: Literal["waiting", "playing", "finished"]
    round: int
    rounds: int
    entrants: list[EntrantOut]
    pairings: list[PairingOut]


@router.post("tournaments", response=TournamentOut, auth=token)
def create_tournament(request: ApiRequest, body: NewTournament) -> Json:
    """Host a tournament. `rounds` is for a Swiss, and `cycles` (1 or 2) for a round robin."""
    rounds = limits.USUAL_ROUNDS if body.rounds is None else body.rounds
    plan = hosting.Plan(
        body.format, body.options(), rounds, body.cycles, body.pause_seconds, body.starts_at
    )
    return _describe(hosting.create(request.auth, body.title, plan))


@router.get("tournaments/{id}", response=TournamentOut, auth=anyone)
def read_tournament(request: ApiRequest, id: str) -> Json:
    """A tournament as it stands. At a club night, asking puts you in line for eight seconds."""
    tournament, entrant = _look_up(request, id)
    if entrant:
        entrants.keep_waiting(tournament, entrant)
    return _describe(tournament)


@router.post("tournaments/{id}/join", response=TournamentOut, auth=token)
def join_tournament(request: ApiRequest, id: str, body: Entry = Entry()) -> Json:  # noqa: B008
    """Enter, or come back after leaving. Without `name`, under your own."""
    tournament, user = _look_up(request, id)[0], request.auth
    entrants.join(tournament, user, user.name if body.name is None else body.name, by_api=True)
    return _describe(tournament)


@router.post("tournaments/{id}/start", response=TournamentOut, auth=token)
def start_tournament(request: ApiRequest, id: str) -> Json:
    """Pair the first round now. Only for the host."""
    tournament = _look_up(request, id)[0]
    director.start(tournament, request.auth.pk)
    return _describe(tournament)


@router.post("tournaments/{id}/leave", response=TournamentOut, auth=token)
def leave_tournament(request: ApiRequest, id: str) -> Json:
    """Lose any match in play, and play no more."""
    tournament, entrant = _look_up(request, id)
    if entrant:
        entrants.leave(entrant)
    return _describe(tournament)


def _look_up(request: ApiRequest, code: str) -> tuple[Tournament, Entrant | None]:
    return queries.look_up(code, address_of(request), access.caller_id(request))


def _describe(tournament: Tournament) -> Json:
    """A round appears whole, once its last board has opened."""
    tournament.refresh_from_db()
    games = [game for game in games_of(tournament) if game.round <= tournament.round]
    round_ = tournament.round - any(game.round and game.status == Status.WAITING for game in games)
    entrants = queries.entrants_of(tournament)
    names = {entrant.pk: str(entrant) for entrant in entrants}
    is_settled = tournament.is_over and all(game.is_decided for game in games)
    return {
        "id": tournament.code,
        "title": str(tournament),
        "format": tournament.format,
        "status": "finished" if is_settled else "playing" if tournament.has_started else "waiting",
        "round": round_,
        "rounds": tournament.rounds,
        "entrants": [
            {"name": str(line.entrant), "rank": line.rank, "score": line.won}
            for line in standings(tournament, games, entrants)
        ],
        "pairings": [
            {
                "round": game.round,
                "players": [names[player] for player in game.players],
                "match": game.code or None,
                "winner": game.victor and names[game.victor],
            }
            for game in games
            if game.round <= round_ and (game.code or game.status == Status.FINISHED)
        ],
    }
