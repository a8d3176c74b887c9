"""Telling a match's watchers that the computer cannot move until an engine worker is ready."""

from games.models import Round
from games.services import flow
from games.services.locking import locked


def announce(code: str, seen: Round) -> None:
    """Does nothing if the turn is over, as when another server has played it."""
    with locked(code) as state:
        round_ = state.live_round
        if round_ and (round_.pk, round_.drawn) == (seen.pk, seen.drawn):
            state.match.awaits_engine = True
            flow.save_change(state)


def withdraw(code: str) -> None:
    with locked(code) as state:
        if state.match.awaits_engine:
            state.match.awaits_engine = False
            flow.save_change(state)
