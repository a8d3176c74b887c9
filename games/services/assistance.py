"""Help against the computer. Any of it takes the round off the leaderboard."""

from django.utils.translation import gettext as _

from games.models import Round
from games.queries.state import MatchState
from games.runtime import refusals
from games.services import flow
from games.services.locking import locked


def mark_assisted(code: str, user_id: int | None, own_turn: bool = False) -> MatchState:
    with locked(code) as state:
        seat, round_ = state.require_seat(user_id), _computer_round(state)
        if own_turn and round_.turn != seat:
            raise refusals.NotYourTurn
        if round_.assisted:
            return state
        round_.assisted = True
        round_.save(update_fields=["assisted"])
        return flow.save_change(state)


def take_back(code: str, user_id: int | None) -> MatchState:
    """Go back to just before the person's last turn."""
    with locked(code) as state:
        seat, round_ = state.require_seat(user_id), _computer_round(state)
        if str(seat) not in round_.movers:
            raise refusals.Refusal(_("You have drawn nothing to take back."))
        ply = len(round_.movers.rstrip(str(1 - seat)).rstrip(str(seat)))
        round_.lines.filter(ply__gte=ply).delete()
        round_.remember(round_.position.at(ply))
        round_.assisted = True
        round_.save()
        flow.schedule(state)
        return flow.save_change(state)


def _computer_round(state: MatchState) -> Round:
    if not state.match.allows.assistance:
        raise refusals.Refusal(_("Hints and take-backs are for matches against the computer."))
    if state.live_round is None:
        raise refusals.NotPlaying
    return state.live_round
