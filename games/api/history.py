"""A player's past matches."""

from copy import copy
from dataclasses import replace
from typing import Annotated

from ninja import Query, Router, Schema

from games.api import access
from games.api.access import ApiRequest
from games.api.schemas import Json, MatchOut, RoundState, describe
from games.models import Mode, Outcome
from games.names import MAX_NAME
from games.queries import history
from games.queries.paging import page_of

router = Router()


PAGE_SIZE = 50


class PastMatch(MatchOut):
    created_at: str
    rounds: list[RoundState]


class History(Schema):
    matches: list[PastMatch]
    has_next: bool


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
    entries = history.entries(found.rows, request.auth.pk)
    matches = [_past_match(entry, request.auth.pk) for entry in entries]
    return {"matches": matches, "has_next": found.has_next}


def _past_match(entry: history.Entry, user_id: int) -> Json:
    state = entry.state
    latest = describe(state, user_id)
    settled = copy(state.match)
    settled.due_for = ""  # no clock runs in an earlier round
    earlier = [
        describe(replace(state, match=settled, round=round_), user_id)["round"]
        for round_ in entry.rounds[:-1]
    ]
    created_at = f"{state.match.created_at:%Y-%m-%dT%H:%M:%SZ}"
    return latest | {"created_at": created_at, "rounds": [*earlier, latest["round"]]}
