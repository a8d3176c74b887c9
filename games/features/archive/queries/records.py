"""A stored match as a record, ready to be written out."""

from collections.abc import Iterable

from games.models import Ending, Round
from games.queries.state import MatchState
from games.records import Record, RoundRecord
from games.rules import Start


def record_of(state: MatchState, rounds: Iterable[Round]) -> Record:
    """`rounds` come in order. It asks the database nothing once the seats have their users."""
    match = state.match
    return Record(
        match.board,
        Start(match.start),
        state.names,
        tuple(map(_round_record, rounds)),
        {"Date": match.created_at.date().isoformat()},
    )


def _round_record(round_: Round) -> RoundRecord:
    forfeited = round_.ending in (Ending.RESIGNED, Ending.CLAIMED)
    return RoundRecord(
        tuple(map(int, round_.drawn.split())),
        round_.first,
        frozenset(round_.automatic_plies),
        1 - round_.winner if forfeited and round_.winner is not None else None,
    )
