"""A stored match as a record, ready to be written out."""

from collections.abc import Iterable

from django.utils import timezone

from games.models import Ending, Match, Mode, Round, Seat
from games.queries.state import MatchState
from games.records import Departure, Record, RoundRecord
from games.rules import Start

DEPARTURES: dict[str, Departure] = {
    Ending.RESIGNED: Departure.RESIGNED,
    Ending.CLAIMED: Departure.TIMED_OUT,
    Ending.TIME: Departure.OUT_OF_TIME,
    Ending.NO_SHOW: Departure.ABSENT,
}


def record_of(state: MatchState, rounds: Iterable[Round]) -> Record:
    """`rounds` come in order. Given the seats' users, only an import or a clock costs queries."""
    match = state.match
    return Record(
        match.board,
        Start(match.start),
        tuple(map(_name, state.taken)),
        tuple(map(_round_record, rounds)),
        _tags(match),
        departures=_departures(state),
        clock=(match.clock_seconds, match.clock_increment) if match.clock_seconds else None,
    )


def _tags(match: Match) -> dict[str, str]:
    tags = dict(match.imported.tags) if match.mode == Mode.IMPORTED else {}
    if "date" not in map(str.lower, tags):
        tags["Date"] = timezone.localdate(match.created_at).isoformat()
    if match.taken_over_at:
        tags["TakenOverAfter"] = f"{match.taken_over_at} lines"
    return tags


def _departures(state: MatchState) -> dict[int, Departure]:
    """Whoever ends a match by leaving it is not marked on their seat, but by its ending."""
    winner = state.match.winner
    last = "" if winner is None else state.match.ending
    endings = {seat.number: seat.left or last for seat in state.taken if seat.number != winner}
    return {seat: DEPARTURES[ending] for seat, ending in endings.items() if ending in DEPARTURES}


def _round_record(round_: Round) -> RoundRecord:
    position, loser = round_.position, None
    if round_.ending in DEPARTURES and round_.winner is not None:
        losers = set(range(position.seats)) - {round_.winner, *position.out}
        loser = min(losers, default=None)
    lines = round_.lines.order_by("ply")
    times = tuple(lines.values_list("time_left", flat=True)) if round_.banks else ()
    return RoundRecord(
        position.lines,
        round_.first,
        frozenset(round_.automatic_plies),
        loser,
        on_time=round_.ending == Ending.TIME and bool(round_.banks),
        given=position.given,
        exits=position.exits,
        # A round in play may have gained a line since it was read.
        times=times[: position.ply] if any(it is not None for it in times) else (),
    )


def _name(seat: Seat) -> str:
    return f"{seat.label} ({seat.level_name})" if seat.has_colleagues else seat.label
