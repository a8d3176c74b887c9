"""Who may see a match, and under which names they see its players."""

from django.db.models import QuerySet

from games.models import Mode, Seat
from games.queries import privacy
from games.queries.people import circle_of
from games.queries.state import MatchState, load
from games.runtime import limits
from games.runtime.refusals import UnknownMatch


def look_up(code: str, address: str, user_id: int | None) -> MatchState:
    """`load` for a code from outside. An address that guesses wrongly too often must wait.

    Its right guesses wait too, or the limit would hide nothing. Seated players never do.
    """
    try:
        state = load(code)
    except UnknownMatch:
        limits.UNKNOWN_CODES.spend(address)
        raise
    if state.seat_of(user_id) is None:
        limits.UNKNOWN_CODES.check(address)
        if (allowed := audience(state)) is not None and user_id not in allowed:
            raise UnknownMatch
    return state


def audience(state: MatchState) -> set[int] | None:
    """The ids of those who may open a match. None means whoever has its code."""
    own = {user.pk for user in state.people}
    if state.match.mode == Mode.TOURNAMENT and (members := privacy.rules().audience(state.match)):
        return own | members
    onlookers = set() if state.match.players_only else circle_of(state.people)
    return None if onlookers is None else own | onlookers


def name_seats(viewer_id: int | None, *states: MatchState) -> None:
    """Label the seats for one viewer. Such a label is for a page, and must never be stored."""
    boards = [it for it in states if it.match.mode == Mode.TOURNAMENT and it.named_for != viewer_id]
    if not boards:
        return
    names = names_known_to(viewer_id, Seat.objects.filter(match__in=[it.match for it in boards]))
    for state in boards:
        state.named_for = viewer_id
        for seat in state.taken:
            seat.known_as = names.get(seat.pk, "")


def names_known_to(viewer_id: int | None, seats: QuerySet[Seat]) -> dict[int, str]:
    return privacy.rules().known_names(seats, viewer_id) if viewer_id else {}
