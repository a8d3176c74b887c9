"""Knowing a game that its importer has already, and which player its importer is."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from django.db.models import F, QuerySet

from games.features.archive.models import ImportBatch
from games.features.archive.queries.records import record_of
from games.labels import SEAT_COLOURS
from games.models import Match, Mode, Seat, User
from games.names import name_key
from games.queries import history
from games.records import Record, RoundRecord

BY_NAME, NEITHER = "", "neither"
LONGEST_NAME = 100
# Short games can share their lines. This bounds the work of telling them apart.
MOST_LOOK_ALIKES = 20
NEAR = timedelta(hours=26)
_DATE = re.compile(r"\s*([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})(?![0-9])")


def fingerprint(record: Record) -> str:
    rounds = [" ".join(map(str, round_.lines)) for round_ in record.rounds]
    text = "/".join([f"{record.board.rows}x{record.board.cols}", *rounds])
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def date_of(record: Record) -> date | None:
    if found := _DATE.match(record.tag("Date")):
        with suppress(ValueError):
            return date(*map(int, found.groups()))
    return None


def same_game(user: User, record: Record) -> Match | None:
    """The match of the user's, played here or imported, that this is a record of."""
    own = Match.objects.filter(seats__user=user)
    return _played_here(own, record) or _imported_before(own, record)


def unclaimed_seats(batch: ImportBatch) -> QuerySet[Seat]:
    """Those of a file's games in which its importer is not known to have played."""
    games = batch.games.filter(match__imported__is_own=False, match__seats__user=batch.user_id)
    return Seat.objects.filter(match__in=games.values("match"))


def own_seat_in(record: Record, answer: str, name: str) -> int | None:
    """`answer` is a seat's number, `NEITHER` or `BY_NAME`."""
    if answer != BY_NAME:
        return None if answer == NEITHER else int(answer)
    keys = [name_key(player[:LONGEST_NAME].strip()) for player in record.players]
    own = name_key(name.strip())
    return keys.index(own) if own and keys.count(own) == 1 else None


def _imported_before(own: QuerySet[Match], record: Record) -> Match | None:
    """One with the same play, and no other players, date or event."""
    for match, known in _records(own.filter(imported__fingerprint=fingerprint(record))):
        known = replace(known, tags=match.imported.tags)
        as_read = replace(known, players=tuple(match.imported.names_as_read) or known.players)
        if _play(known) == _play(record) and (_agree(known, record) or _agree(as_read, record)):
            return match
    return None


def _played_here(own: QuerySet[Match], record: Record) -> Match | None:
    """Since its export, a match may have gone on, and its players may have other names."""
    day, board = date_of(record), record.board
    alike = own.exclude(mode=Mode.IMPORTED).filter(
        rows=board.rows,
        cols=board.cols,
        start=record.start,
        seat_count=len(record.players),
        rounds__number=1,
        rounds__drawn__startswith=" ".join(map(str, record.rounds[0].lines)),
    )
    if day:  # an export is dated in its reader's zone
        noon = datetime.combine(day, time(12), UTC)
        alike = alike.alias(apart=F("created_at") - noon).filter(apart__range=(-NEAR, NEAR))
    for match, known in _records(alike):
        shares_a_name = any(map(str.__eq__, known.players, record.players))
        if day and shares_a_name and _begins_with(known.rounds, record.rounds):
            return match
        lines = [[round_.lines for round_ in it.rounds] for it in (known, record)]
        if lines[0] == lines[1] and _agree(replace(known, tags={}), record):
            return match
    return None


def _records(matches: QuerySet[Match]) -> Iterator[tuple[Match, Record]]:
    ids = list(matches.order_by("-pk").values_list("pk", flat=True)[:MOST_LOOK_ALIKES])
    for state, rounds in history.states(ids).values() if ids else ():
        yield state.match, record_of(state, rounds)


def _begins_with(whole: tuple[RoundRecord, ...], part: tuple[RoundRecord, ...]) -> bool:
    *earlier, last = (round_.lines for round_ in part)
    lines = [round_.lines for round_ in whole[: len(part)]]
    return lines[:-1] == earlier and lines[-1][: len(last)] == last


def _play(record: Record) -> tuple[object, ...]:
    return record.start, len(record.players), record.rounds


def _agree(one: Record, other: Record) -> bool:
    facts = zip(_facts(one), _facts(other), strict=True)
    return all(own == theirs or not (own and theirs) for own, theirs in facts)


def _facts(record: Record) -> list[str]:
    """A player whom a file does not name is stored under a colour."""
    colours = list(map(str, SEAT_COLOURS))
    names = ["" if name in colours else name for name in record.players]
    return [*names, record.tag("Date"), record.tag("Event")]
