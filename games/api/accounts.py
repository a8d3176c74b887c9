"""Challenges, history, export, ratings and bot accounts."""

from dataclasses import replace
from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from ninja import Query, Router, Schema

from games import records
from games.api import access
from games.api.access import ApiRequest
from games.api.schemas import Json, MatchOptions, MatchOut, RoundState, Text, describe
from games.features.archive import downloads
from games.features.archive.queries.records import record_of
from games.features.lobby.services import challenges
from games.models import Mode, Outcome, User
from games.names import MAX_NAME
from games.queries import history, ratings
from games.queries.paging import page_of
from games.queries.people import invitations, named_account
from games.services import bots

router = Router()

PAGE_SIZE = 50


class NewChallenge(MatchOptions):
    opponent: Text


class Account(Schema):
    name: str
    guest: bool
    bot: bool
    rating: int
    provisional: bool


class Challenges(Schema):
    matches: list[MatchOut]


class PastMatch(MatchOut):
    created_at: str
    rounds: list[RoundState]


class History(Schema):
    matches: list[PastMatch]
    has_next: bool


class RatingRow(Account):
    rank: int


class Ratings(Schema):
    rows: list[RatingRow]
    has_next: bool


@router.get("account", response=Account, auth=access.token, tags=["Players"])
def read_account(request: ApiRequest) -> Json:
    """Whose token this is."""
    return describe_account(request.auth)


@router.post("account/bot", response=Account, auth=access.token, tags=["Bots"])
def become_bot(request: ApiRequest) -> Json:
    """Make this a bot account. This cannot be undone."""
    bots.become_bot(request.auth)
    return describe_account(request.auth)


@router.get("ratings", response=Ratings, auth=access.anyone, tags=["Players"])
def rating_table(
    request: HttpRequest, table: Literal["people", "bots"] = "people", page: int = 1
) -> Json:
    """Accounts that have had three different rated opponents, fifty to a page."""
    found, ranked = ratings.table(table == "bots", page)
    rows = [describe_account(user) | {"rank": rank} for rank, user in ranked]
    return {"rows": rows, "has_next": found.has_next}


@router.post("challenges", response=MatchOut, auth=access.token, tags=["Bots"])
def challenge(request: ApiRequest, body: NewChallenge) -> Json:
    """Challenge an account by name. It accepts with `join`, or declines with `cancel`."""
    user, opponent = request.auth, named_account(body.opponent)
    return describe(challenges.challenge(user, opponent, body.options(), body.first), user.pk)


@router.get("challenges", response=Challenges, auth=access.token, tags=["Bots"])
def waiting_challenges(request: ApiRequest) -> Json:
    """The oldest fifty challenges and rematch offers that wait for your answer."""
    ids = list(invitations(request.auth.pk).values_list("pk", flat=True)[:PAGE_SIZE])
    found = sorted(history.states(ids).items())
    return {"matches": [describe(state, request.auth.pk) for _pk, (state, _rounds) in found]}


@router.get("history", response=History, auth=access.token, tags=["History"])
def read_history(
    request: ApiRequest,
    opponent: Annotated[str, Query(max_length=MAX_NAME)] = "",
    kind: Mode | None = None,
    result: Outcome | None = None,
    page: int = 1,
) -> Json:
    """Your matches with all their rounds, newest first, fifty to a page."""
    seats = history.filtered(request.auth, opponent, kind or "", result or "")
    found = page_of(seats, page, PAGE_SIZE)
    matches = [_past_match(entry, request.auth.pk) for entry in history.entries(found.rows)]
    return {"matches": matches, "has_next": found.has_next}


@router.get("matches/{id}/record", auth=access.anyone, tags=["History"])
def read_record(request: ApiRequest, id: str) -> HttpResponse:
    """A match as plain text, in the site's own record format."""
    state = request.state.with_users()
    text = records.write(record_of(state, state.match.rounds.order_by("number")))
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


@router.get("export", auth=access.token, tags=["History"])
def export(request: ApiRequest) -> HttpResponseBase:
    """A ZIP file with a record of each of your matches."""
    return downloads.all_matches(request, request.auth)


def describe_account(user: User) -> Json:
    return {
        "name": user.name,
        "guest": user.is_guest,
        "bot": user.is_bot,
        "rating": round(user.rating),
        "provisional": user.glicko.is_provisional,
    }


def _past_match(entry: history.Entry, user_id: int) -> Json:
    state = entry.state
    latest = describe(state, user_id)
    earlier = [
        describe(replace(state, round=round_), user_id)["round"] | {"deadline": None}
        for round_ in entry.rounds[:-1]
    ]
    created_at = f"{state.match.created_at:%Y-%m-%dT%H:%M:%SZ}"
    return latest | {"created_at": created_at, "rounds": [*earlier, latest["round"]]}
