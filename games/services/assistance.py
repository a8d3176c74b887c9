"""Hints and take-backs. Except on one device, either takes the round off the leaderboard."""

from django.utils.translation import gettext as _

from games.models import Round
from games.models.round import TakeBack
from games.queries.state import MatchState
from games.runtime import refusals
from games.services import endings, flow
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
        return _go_back(state, round_, kept)


def ask_to_take_back(code: str, user_id: int | None) -> MatchState:
    """Between people. It can be asked once between one line and the next."""
    with locked(code) as state:
        seat, round_ = state.require_seat(user_id), _live_round(state)
        if not state.match.allows_asking_back or not _deciders(state, round_) > {seat}:
            raise refusals.Refusal(_("A take-back is for a private, unrated match."))
        if str(seat) not in round_.movers:
            raise refusals.Refusal(_("You have drawn nothing to take back."))
        if round_.take_back:
            return state
        return _note(state, round_, TakeBack(round_.ply, (seat,)))


def answer_take_back(code: str, user_id: int | None, ply: int | None, allows: bool) -> MatchState:
    """It takes everyone's yes, and then goes back to just before the asker's last turn."""
    with locked(code) as state:
        seat, round_ = state.require_seat(user_id), state.live_round
        asked = round_ and round_.take_back
        if not (round_ and asked) or asked.ply != ply or asked.is_refused:
            return state
        if seat not in (awaited := _deciders(state, round_) - set(asked.agree)):
            return state
        if not allows:
            return _note(state, round_, asked._replace(is_refused=True))
        if awaited != {seat}:
            return _note(state, round_, asked._replace(agree=(*asked.agree, seat)))
        asker = str(asked.agree[0])
        up_to_last = round_.movers[: round_.movers.rindex(asker)]
        endings.stop_clock(state)
        return _go_back(state, round_, len(up_to_last.rstrip(asker)))


def _deciders(state: MatchState, round_: Round) -> set[int]:
    """The people who are still in the round."""
    return {seat.number for seat in state.taken if not seat.level} - set(round_.position.out)


def _note(state: MatchState, round_: Round, asked: TakeBack) -> MatchState:
    round_.asked_back = str(asked)
    round_.save(update_fields=["asked_back"])
    return flow.save_change(state)


def _go_back(state: MatchState, round_: Round, kept: int) -> MatchState:
    round_.lines.filter(ply__gte=kept).delete()
    round_.remember(position := round_.position.back_to(kept))
    round_.automatic = " ".join(str(ply) for ply in round_.automatic_plies if ply < kept)
    round_.first, round_.asked_back = position.first, ""
    round_.assisted |= not state.match.allows.one_owner
    round_.save()
    flow.schedule(state)
    flow.announce_turn(state)
    return flow.save_change(state)


def _computer_round(state: MatchState) -> Round:
    if not state.match.allows.assistance:
        raise refusals.Refusal(_("Hints and take-backs are for matches against the computer."))
    return _live_round(state)


def _live_round(state: MatchState) -> Round:
    if state.live_round is None:
        raise refusals.NotPlaying
    return state.live_round
