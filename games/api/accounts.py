"""A token's account, bots and ratings."""

from typing import Literal

from django.http import HttpRequest
from ninja import Router, Schema

from games.api import access
from games.api.access import ApiRequest
from games.api.schemas import Json
from games.models import User
from games.queries import ratings
from games.services import bots

router = Router()


class Account(Schema):
    name: str
    guest: bool
    bot: bool
    rating: int
    provisional: bool


class Abilities(Schema):
    plays: list[Literal["quick_start", "game_clock"]]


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


@router.post("account/plays", response=Abilities, auth=access.token, tags=["Bots"])
def declare_abilities(request: ApiRequest, body: Abilities) -> Abilities:
    """Say what this bot plays. Challenges that need anything else are refused for it."""
    bots.declare(request.auth, body.plays)
    return body


@router.get("ratings", response=Ratings, auth=access.anyone, tags=["Players"])
def rating_table(
    request: HttpRequest, table: Literal["people", "bots"] = "people", page: int = 1
) -> Json:
    """Accounts that have had three different rated opponents, fifty to a page."""
    found, ranked = ratings.table(table == "bots", page)
    rows = [describe_account(user) | {"rank": rank} for rank, user in ranked]
    return {"rows": rows, "has_next": found.has_next}


def describe_account(user: User) -> Json:
    return {
        "name": user.name,
        "guest": user.is_guest,
        "bot": user.is_bot,
        "rating": round(user.rating),
        "provisional": user.glicko.is_provisional,
    }
