"""Who won a record's rounds and its match. A record does not say what it was played to."""

from typing import NamedTuple

from games.features.archive.queries.records import DEPARTURES
from games.models import Ending
from games.records import Record
from games.rules import Position
from games.rules.match import MAX_ROUNDS
from games.rules.seats import leader

_ENDINGS = {departure: Ending(ending) for ending, departure in DEPARTURES.items()}


class Result(NamedTuple):
    winner: int | None
    ending: Ending


def departures(record: Record) -> dict[int, Ending]:
    return {seat: _ENDINGS[how] for seat, how in record.departures.items()}


def last_to_leave(record: Record) -> int | None:
    """The seat whose leaving ended the match, if only one player stayed."""
    if len(record.departures) < len(record.players) - 1:
        return None
    last = record.rounds[-1].resigned
    return last if last in record.departures else max(record.departures)


def of_round(record: Record, index: int, final: Position) -> Result:
    round_ = record.rounds[index]
    if round_.resigned is None:
        return Result(final.winner, Ending.PLAYED if final.is_over else Ending.STOPPED)
    (winner,) = set(range(final.seats)) - {round_.resigned, *final.out}
    if round_.on_time:
        return Result(winner, Ending.TIME)
    # Version 1 says "resigns" for all of them, and the tags tell the last one apart.
    why = departures(record).get(round_.resigned) if index == len(record.rounds) - 1 else None
    return Result(winner, why if why in (Ending.CLAIMED, Ending.NO_SHOW) else Ending.RESIGNED)


def of_match(record: Record, points: list[int], last_winner: int | None) -> Result:
    """The last one left wins, or else whoever leads after winning the last round."""
    gone = departures(record)
    if (last := last_to_leave(record)) is not None:
        (winner,) = set(range(len(points))) - set(gone)
        return Result(winner, gone[last])
    ahead = leader(points, gone)
    if ahead is not None and (ahead == last_winner or len(record.rounds) == MAX_ROUNDS):
        return Result(ahead, Ending.PLAYED)
    return Result(None, Ending.STOPPED)
