from typing import Literal

from django.http import HttpRequest
from ninja import Router

from games.api import access
from games.api.schemas import Credentials, Json, LeaderboardOut, NewToken
from games.queries.leaderboard import Leaderboard
from games.runtime.addresses import address_of
from games.services import accounts, guests, tokens

router = Router(tags=["Players"])


@router.post("guests", response=NewToken, auth=access.counted)
def create_guest(request: HttpRequest) -> dict[str, str]:
    """A new guest and their token."""
    guest = guests.create_guest(address_of(request))
    return {"token": tokens.issue(guest), "name": guest.name}


@router.post("tokens", response=NewToken, auth=access.counted)
def create_token(request: HttpRequest, body: Credentials) -> dict[str, str]:
    """A new token for an account."""
    user = accounts.check_password(request, body.username, body.password)
    return {"token": tokens.issue(user), "name": user.name}


@router.get("leaderboard", response=LeaderboardOut, auth=access.anyone)
def leaderboard(
    request: HttpRequest,
    opponents: Literal["all", "people", "computer"] = "all",
    period: Literal["all", "month", "week"] = "all",
    table: Literal["people", "bots"] = "people",
    page: int = 1,
) -> Json:
    """Match points for each account, fifty to a page."""
    found, ranked = Leaderboard(opponents, period, table).page(page)
    totals = ("points", "won", "played", "boxes")
    rows = [
        {"rank": rank, "name": row.user.name} | {name: getattr(row, name) for name in totals}
        for rank, row in ranked
    ]
    return {"rows": rows, "has_next": found.has_next}
