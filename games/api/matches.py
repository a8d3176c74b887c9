from ninja import Router

from games.api import access
from games.api.access import ApiRequest
from games.api.schemas import Json, Level, MatchOut, Move, NewMatch, Resignation, describe
from games.queries.state import load
from games.referee import thinking
from games.services import assistance, endings, lines, new_matches, quick, rooms

router = Router(tags=["Matches"])


@router.post("matches", response=MatchOut, auth=access.token)
def create_match(request: ApiRequest, body: NewMatch) -> Json:
    """Start a match. For `quick`, the answer is the match you are paired into or now wait in."""
    user, options = request.auth, body.options()
    match body.mode:
        case "private":
            state = rooms.open_room(user, options, body.first, computers=body.computers)
        case "quick":
            state = quick.seek(user, options)
        case "computer":
            state = new_matches.play_computer(user, options, body.level, body.first, body.computers)
        case "local":
            state = new_matches.play_local(user, options, body.names, body.first, body.computers)
    thinking.prepare_for(seat.level for seat in state.taken)
    return describe(state, user.pk)


@router.get("matches/{id}", response=MatchOut, auth=access.anyone)
def read_match(request: ApiRequest, id: str) -> Json:
    """A match as it stands. For a quick-match waiter it is the match they were paired into."""
    state, user_id = request.state, access.caller_id(request)
    if user_id and quick.is_waiter(state, user_id):
        state = quick.keep_waiting(id, user_id)
    if state.match.moved_to and state.seat_of(user_id) is not None:
        state = load(state.match.moved_to)
    return describe(state, user_id)


@router.post("matches/{id}/join", response=MatchOut, auth=access.token)
def join(request: ApiRequest, id: str) -> Json:
    """Take an empty seat, or accept a challenge. The match begins once every seat is taken."""
    return describe(rooms.join(id, request.auth), request.auth.pk)


@router.post("matches/{id}/lines", response=MatchOut, auth=access.seated)
def draw_line(request: ApiRequest, id: str, body: Move) -> Json:
    """Draw a line. `round` and `ply` say what you saw, so a repeat changes nothing."""
    user_id = request.auth.pk
    return describe(lines.draw(id, user_id, body.round, body.ply, body.line), user_id)


@router.post("matches/{id}/rounds", response=MatchOut, auth=access.seated)
def next_round(request: ApiRequest, id: str) -> Json:
    """Start the next round. During a round this changes nothing."""
    return describe(endings.next_round(id, request.auth.pk), request.auth.pk)


@router.post("matches/{id}/resign", response=MatchOut, auth=access.seated)
def resign(request: ApiRequest, id: str, body: Resignation) -> Json:
    """Resign the round or the match. With `round`, only if that is still the latest round."""
    service = endings.resign_round if body.scope == "round" else endings.resign_match
    return describe(service(id, request.auth.pk, body.round, body.seat), request.auth.pk)


@router.post("matches/{id}/undo", response=MatchOut, auth=access.seated)
def undo(request: ApiRequest, id: str, ply: int | None = None) -> Json:
    """Take back the last line on one device, or your last turn against the computer.

    With `ply`, only if no person has drawn since you saw that ply.
    """
    return describe(assistance.take_back(id, request.auth.pk, ply), request.auth.pk)


@router.post("matches/{id}/computers", response=MatchOut, auth=access.seated)
def fill_with_computers(request: ApiRequest, id: str, body: Level) -> Json:
    """As the host of a room for three or four, give its empty seats to the computer."""
    return describe(rooms.fill_with_computers(id, request.auth.pk, body.level), request.auth.pk)


@router.post("matches/{id}/claim", response=MatchOut, auth=access.seated)
def claim(request: ApiRequest, id: str) -> Json:
    """Claim the match after your opponent's third timeout in a row."""
    return describe(endings.claim(id, request.auth.pk), request.auth.pk)


@router.post("matches/{id}/cancel", response=MatchOut, auth=access.token)
def cancel(request: ApiRequest, id: str) -> Json:
    """Withdraw a waiting match, or decline a challenge."""
    return describe(endings.cancel(id, request.auth.pk), request.auth.pk)


@router.post("matches/{id}/rematch", response=MatchOut, auth=access.seated)
def rematch(request: ApiRequest, id: str) -> Json:
    """The new match, waiting until both players have asked."""
    return describe(rooms.rematch(id, request.auth), request.auth.pk)
