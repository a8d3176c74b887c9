"""A record as rows. Nobody is playing it, so nothing is announced, timed or scored."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, time

from django.utils import timezone

from games import records
from games.features.archive import quota, results
from games.features.archive.models import ImportedGame
from games.features.archive.queries.imports import date_of, fingerprint
from games.labels import SEAT_COLOURS
from games.models import Ending, Match, Mode, Round, Seat, Status, User
from games.names import MAX_NAME, tidy_name
from games.records import Record, RoundRecord
from games.rules import Position
from games.rules.clock import Clock
from games.services import flow, takeovers
from games.services.options import Options

LONGEST_TAG = 200
# A ZIP, and so the download, cannot date a file earlier.
EARLIEST_YEAR = 1980


@dataclass(frozen=True, slots=True)
class Draft:
    """A record with its names and tags as they will be stored, and each round's last position."""

    record: Record
    options: Options
    positions: list[Position]
    own_seat: int | None


def draft_of(record: Record, own_seat: int | None) -> Draft:
    """Raises `Malformed`."""
    seconds, increment = record.clock or (None, 0)
    options = Options(
        record.board.rows,
        record.board.cols,
        record.start.value,
        turn_seconds=None,
        seat_count=len(record.players),
        clock_seconds=seconds,
        clock_increment=increment,
    )
    names = tuple(map(stored_name, record.players))
    tags = {name: value[:LONGEST_TAG] for name, value in record.tags.items()}
    positions = list(map(record.position, record.rounds))
    return Draft(replace(record, players=names, tags=tags), options, positions, own_seat)


def stored_name(name: str) -> str:
    return tidy_name(name[:LONGEST_TAG])[:MAX_NAME]


def save(user: User, draft: Draft) -> Match:
    """Inside a transaction."""
    record, gone = draft.record, results.departures(draft.record)
    rounds = [results.of_round(record, *it) for it in enumerate(draft.positions)]
    points = [[it.winner for it in rounds].count(seat) for seat in range(len(record.players))]
    match = Match(mode=Mode.IMPORTED, status=Status.FINISHED, **draft.options.columns())
    match.winner, match.ending = results.of_match(record, points, rounds[-1].winner)
    match.rounds_to_win = max(points) + (match.ending != Ending.PLAYED)
    match.round_number, match.version = len(rounds), 1
    match.created_at = match.ended_at = _played_at(record)
    match.save()
    for number, name in enumerate(record.players):
        left = "" if number == results.last_to_leave(record) else gone.get(number, "")
        Seat.objects.create(
            match=match,
            number=number,
            user=user if number == (draft.own_seat or 0) else None,
            name=name or str(SEAT_COLOURS[number]),
            points=points[number],
            left=left,
            outcome=flow.outcome(Status.FINISHED, match.winner, number, bool(left)),
        )
    for index, (written, final) in enumerate(zip(record.rounds, draft.positions, strict=True)):
        round_ = Round(match=match, number=index + 1, ended_at=match.ended_at)
        round_.winner, round_.ending = rounds[index]
        if record.clock:
            round_.set_clock(_last_clock(record.clock, written, final))
        takeovers.fill(round_, final, written.automatic, written.times)
    ImportedGame.objects.create(
        match=match,
        fingerprint=fingerprint(record),
        is_own=draft.own_seat is not None,
        tags=record.tags,
        weight=quota.weight_of(record),
        other_reading=records.write(record.other_reading) if record.other_reading else "",
    )
    return match


def _last_clock(control: tuple[int, int], round_: RoundRecord, final: Position) -> Clock:
    clock = Clock.full(*control, final.seats)
    banks = dict(enumerate(clock.banks))
    times = zip(final.movers, round_.times, strict=False)
    banks |= {seat: left for seat, left in times if left is not None}
    if round_.on_time and round_.resigned is not None:
        banks[round_.resigned] = 0
    return replace(clock, banks=tuple(banks.values()))


def _played_at(record: Record) -> datetime:
    """Noon, which is the same date nearly everywhere. Now, if no date can be made out."""
    now, day = timezone.now(), date_of(record)
    if day is None or day.year < EARLIEST_YEAR:
        return now
    return min(now, datetime.combine(day, time(12), UTC))
