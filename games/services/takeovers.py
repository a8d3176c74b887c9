"""Beginning a round from lines that were drawn elsewhere."""

from collections.abc import Sequence

from games.models import Line, Match, Round, prepared
from games.queries.state import MatchState
from games.rules import Position
from games.services import flow


def fill(
    round_: Round,
    position: Position,
    automatic: frozenset[int] = frozenset(),
    times: Sequence[int | None] = (),
) -> None:
    """Store the lines of `position` in a round that has just begun."""
    round_.first = position.first
    round_.remember(position)
    round_.automatic = " ".join(map(str, sorted(automatic)))
    round_.save()
    for ply, (number, seat) in enumerate(zip(position.lines, position.movers, strict=True)):
        line = Line(round_id=round_.pk, ply=ply, number=number, seat=seat)
        line.automatic = ply in automatic
        line.time_left = times[ply] if times else None
        prepared.insert(line)


def take_over(state: MatchState, position: Position, source_id: int | None) -> MatchState:
    """Have a match that has just begun go on from `position`. It counts as assisted."""
    assert state.round is not None
    state.match.taken_over_at, state.match.tried_from_id = position.ply, source_id
    state.round.assisted = True
    fill(state.round, position)
    flow.schedule(state)
    return flow.save_change(state)


def repeat(state: MatchState, old: Match) -> MatchState:
    """Give a rematch the position that the old match took over, if it did."""
    if old.taken_over_at is None:
        return state
    position = old.rounds.get(number=1).position.at(old.taken_over_at)
    return take_over(state, position, old.tried_from_id)
