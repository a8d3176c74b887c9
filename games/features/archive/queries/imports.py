"""Knowing a game that has been imported before, and which player its importer is."""

import hashlib
from dataclasses import replace

from games.features.archive.queries.records import record_of
from games.labels import SEAT_COLOURS
from games.models import Match, User
from games.names import name_key
from games.queries import history
from games.records import Record

BY_NAME, NEITHER = "", "neither"
LONGEST_NAME = 100
# Short games can share their lines. This bounds the work of telling them apart.
MOST_LOOK_ALIKES = 20


def fingerprint(record: Record) -> str:
    rounds = [" ".join(map(str, round_.lines)) for round_ in record.rounds]
    text = "/".join([f"{record.board.rows}x{record.board.cols}", *rounds])
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def same_game(user: User, record: Record) -> Match | None:
    """One with the same play, and no other players, date or event."""
    alike = Match.objects.filter(imported__fingerprint=fingerprint(record), seats__user=user)
    ids = list(alike.order_by("-pk").values_list("pk", flat=True)[:MOST_LOOK_ALIKES])
    for state, rounds in history.states(ids).values() if ids else ():
        known = replace(record_of(state, rounds), tags=state.match.imported.tags)
        same_play = _play(known) == _play(record)
        facts = zip(_facts(known), _facts(record), strict=True)
        if same_play and all(one == other or not (one and other) for one, other in facts):
            return state.match
    return None


def own_seat_in(record: Record, answer: str, name: str) -> int | None:
    """`answer` is a seat's number, `NEITHER` or `BY_NAME`."""
    if answer != BY_NAME:
        return None if answer == NEITHER else int(answer)
    keys = [name_key(player[:LONGEST_NAME].strip()) for player in record.players]
    own = name_key(name.strip())
    return keys.index(own) if own and keys.count(own) == 1 else None


def _play(record: Record) -> tuple[object, ...]:
    return record.start, len(record.players), record.rounds


def _facts(record: Record) -> list[str]:
    """A player whom a file does not name is stored under a colour."""
    colours = list(map(str, SEAT_COLOURS))
    names = ["" if name in colours else name for name in record.players]
    return [*names, record.tag("Date"), record.tag("Event")]
