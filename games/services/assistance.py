"""Hints and take-backs. Against the computer, either takes the round off the leaderboard."""

from django.utils.translation import gettext as _

from games.models import Round
from games.queries.state import MatchState
from games.runtime import refusals
from games.services import flow
from games.services.locking import locked


def mark_assisted(code: str, user_id: int | None, own_turn: bool = False) -> MatchState:
    with locked(code) as state:
        seat, round_ = state.require_seat(user_id), _computer_round(state)
        if own_turn and state.match.seat_count > 2:
            raise refusals.Refusal(_("Hints are for matches between two players."))
        if own_turn and round_.turn != seat:
            raise refusals.NotYourTurn
        if round_.assisted:
            return state
        round_.assisted = True
        round_.save(update_fields=["assisted"])
        return flow.save_change(state)


def take_back(code: str, user_id: int | None, ply: int | None = None) -> MatchState:
    """Go back to just before the person's last turn; on one device, their last line.

    `ply` is what the asker saw, so that a second press takes back nothing more.
    """
    with locked(code) as state:
        seat, is_shared = state.require_seat(user_id), state.match.allows.one_owner
        round_ = _live_round(state) if is_shared else _computer_round(state)
        computers = "".join(str(other.number) for other in state.taken if other.level)
        up_to_last = round_.movers.rstrip(computers)
        # The computer may have answered since, but no person may have drawn.
        if ply is not None and not len(up_to_last) <= ply <= round_.ply:
            raise refusals.StalePly
        inherited = (state.match.taken_over_at or 0) if round_.number == 1 else 0
        if len(up_to_last) <= inherited:
            raise refusals.Refusal(_("You have drawn nothing to take back."))
        kept = len(up_to_last) - 1 if is_shared else len(up_to_last.rstrip(str(seat)))
        kept = max(kept, inherited)
        round_.lines.filter(ply__gte=kept).delete()
        round_.remember(position := round_.position.back_to(kept))
        round_.first, round_.assisted = position.first, round_.assisted or not is_shared
        round_.save()
        flow.schedule(state)
        return flow.save_change(state)


def _computer_round(state: MatchState) -> Round:
    if not state.match.allows.assistance:
        raise refusals.Refusal(_("Hints and take-backs are for matches against the computer."))
    return _live_round(state)


def _live_round(state: MatchState) -> Round:
    if state.live_round is None:
        raise refusals.NotPlaying
    return state.live_round
