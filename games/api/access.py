"""Who may call what. These run before a body is read, which gives errors their order."""

from django.http import HttpRequest
from ninja.security.base import AuthBase

from games.models import User
from games.queries.sight import look_up
from games.queries.state import MatchState
from games.runtime import limits, refusals
from games.runtime.addresses import address_of
from games.services import tokens

MAX_BODY_BYTES = 16 * 1024


class ApiRequest(HttpRequest):
    auth: User
    caller: User | None
    state: MatchState
    most_bytes: int


class Bearer(AuthBase):
    """Counts the request, checks its token, and loads the match that its address names."""

    openapi_type = "http"
    openapi_scheme = "bearer"

    def __init__(
        self,
        required: bool = True,
        seated: bool = False,
        of_match: bool = True,
        most_bytes: int = MAX_BODY_BYTES,
    ) -> None:
        super().__init__()
        self.required, self.seated, self.of_match = required, seated, of_match
        self.most_bytes = most_bytes

    def __call__(self, request: ApiRequest) -> object:  # type: ignore[override]
        header, address = request.headers.get("Authorization", ""), address_of(request)
        request.most_bytes = self.most_bytes
        user = request.caller = tokens.owner(header)
        limits.API_REQUESTS.spend(user.pk if user else address)
        if user is None and (self.required or header.lower().startswith("bearer")):
            raise refusals.NoValidToken
        assert request.resolver_match is not None
        if self.of_match and (code := request.resolver_match.kwargs.get("id")):
            request.state = look_up(code, address, caller_id(request))
            if self.seated:
                request.state.require_seat(caller_id(request))
        return user or True


class OptionalBearer(Bearer):
    """A class of its own, since the schema knows each kind of access by its class's name."""


def counted(request: HttpRequest) -> bool:
    """For the calls that hand out tokens."""
    limits.API_REQUESTS.spend(address_of(request))
    return True


def caller_id(request: ApiRequest) -> int | None:
    return request.caller.pk if request.caller else None


anyone = OptionalBearer(required=False)
token = Bearer()
seated = Bearer(seated=True)
