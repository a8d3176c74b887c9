"""Trying a position again, saving progress, and keeping the engine out of live rounds."""

from contextlib import suppress

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.features.study.models import Solved
from games.features.study.queries import live_rounds_at
from games.models import Match, Mode, Seat, User
from games.queries.state import MatchState
from games.rules import Position
from games.runtime import limits, refusals
from games.services import assistance, new_matches, takeovers
from games.services.locking import writing
from games.services.options import Options

FOR_TWO = gettext_lazy("Reviews and the solver are for games between two players.")


class StillPlaying(refusals.Forbidden):
    code = "still_playing"
    detail = gettext_lazy(
        "You are playing this position against a person. The engine will help after the round."
    )


def admit(user_id: int | None, position: Position) -> None:
    """Call before showing a user what the engine thinks. Raises `StillPlaying`."""
    rounds = live_rounds_at(user_id, position)
    if any(not round_.match.allows.assistance for round_ in rounds):
        raise StillPlaying
    for round_ in rounds:
        with suppress(refusals.NotPlaying):  # it has just ended
            assistance.mark_assisted(round_.match.code, user_id)


def try_again(user: User, position: Position, source: Match | None = None) -> MatchState:
    """A one-point match in which the user takes over for the mover, against the master.

    The lines so far stay those of the players of `source`, if they were drawn there.
    """
    if position.is_over:
        raise refusals.Malformed(_("Every line is drawn. Go back to an earlier position."))
    board = position.board
    options = Options(board.rows, board.cols, position.start.value, 1, turn_seconds=None)
    admit(user.pk, position)
    limits.NEW_MATCHES.spend(user.pk)
    seats = [Seat(number=position.turn, user=user), Seat(number=1 - position.turn, level="master")]
    source_id = source.pk if source and _began_so(source, position) else None
    with writing():
        state = new_matches.create(Mode.COMPUTER, options, seats)
        return takeovers.take_over(state, position, source_id)


def _began_so(source: Match, position: Position) -> bool:
    rounds = (round_.position for round_ in source.rounds.all() if source.seat_count == 2)
    return any(
        it.lines[: position.ply] == position.lines and it.board == position.board for it in rounds
    )


def mark_solved(user: User, key: str) -> None:
    with writing():
        Solved.objects.get_or_create(user=user, key=key)
