"""Challenges."""

from ninja import Router, Schema

from games.api import access
from games.api.access import ApiRequest
from games.api.history import PAGE_SIZE
from games.api.schemas import Json, MatchOptions, MatchOut, Text, describe
from games.features.lobby import services
from games.queries import history
from games.queries.people import invitations, named_account

router = Router()


class NewChallenge(MatchOptions):
    opponent: Text


class Challenges(Schema):
    matches: list[MatchOut]


@router.post("challenges", response=MatchOut, auth=access.token, tags=["Bots"])
def challenge(request: ApiRequest, body: NewChallenge) -> Json:
    """Challenge an account by name. It accepts with `join`, or declines with `cancel`."""
    user, opponent = request.auth, named_account(body.opponent, request.auth.pk)
    return describe(services.challenge(user, opponent, body.options(), body.first), user.pk)


@router.get("challenges", response=Challenges, auth=access.token, tags=["Bots"])
def waiting_challenges(request: ApiRequest) -> Json:
    """The oldest fifty challenges and rematch offers that wait for your answer."""
    ids = list(invitations(request.auth.pk).values_list("pk", flat=True)[:PAGE_SIZE])
    found = sorted(history.states(ids).items())
    return {"matches": [describe(state, request.auth.pk) for _pk, (state, _rounds) in found]}
