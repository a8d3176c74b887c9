"""Importing a file of several games, one short transaction a game. Any server may do any."""

import logging
from collections import defaultdict
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.features.archive import limits, quota
from games.features.archive.models import BatchGame, Fate, ImportBatch
from games.features.archive.queries.imports import NEITHER, own_seat_in, unclaimed_seats
from games.features.archive.services import imports
from games.models import Match
from games.records import Piece, Record, RecordError, parse_size
from games.records.bundles import read_each
from games.runtime import events, refusals, uploads
from games.services import leases
from games.services.locking import exclusive, writing

logger = logging.getLogger(__name__)

QUEUED_AT_ONCE = 50
# Each reading starts a process.
READ_AT_ONCE = 10
LEASE = timedelta(seconds=15)
KEEP_REPORTS = timedelta(days=7)

Reading = Record | Exception


def begin(batch: ImportBatch, pieces: list[Piece], address: str) -> ImportBatch:
    """Save `batch`, and queue its games."""
    limits.IMPORTS.spend(batch.user_id)
    limits.BATCHES.spend(address)
    batch.language, batch.sender = translation.get_language() or "", quota.sender_at(address)
    quota.spend(quota.QUEUED_CHARACTERS, batch.sender, sum(len(it.text) for it in pieces))
    with writing():
        batch.save()
    games = [_queued(batch, number, piece) for number, piece in enumerate(pieces, 1)]
    for first in range(0, len(games), QUEUED_AT_ONCE):
        with exclusive(f"imports:{batch.user_id}"):
            if ImportBatch.objects.filter(pk=batch.pk).update(due_at=timezone.now()):
                BatchGame.objects.bulk_create(games[first : first + QUEUED_AT_ONCE])
    return batch


def import_next(only: ImportBatch | None = None) -> bool:
    """A few games of one batch, or False if none. Batches take turns, so none holds up another."""
    batches = ImportBatch.objects.filter(pk=only.pk) if only else ImportBatch.objects.all()
    batch = leases.take(batches.select_related("user").order_by("due_at"), timezone.now(), LEASE)
    if batch is None:
        return False
    waiting = batch.games.filter(fate=Fate.WAITING)
    games = list(waiting.order_by("number")[:READ_AT_ONCE])
    try:
        readings = _read(batch, games) if games else []
        with translation.override(batch.language):
            for game, reading in zip(games, readings, strict=True):
                _import(batch, game, reading)
    except refusals.TooFast:  # every reader is busy, and the games can wait
        return False
    finally:
        leases.release(batch, timezone.now() if waiting.exists() else None)
        events.publish(batch.topic, {"type": "changed"})
    return True


def say_who(batch: ImportBatch, name: str | None) -> None:
    """In the games that are not yet theirs, the importer has this name, or none."""
    if name is None:
        with writing():
            ImportBatch.objects.filter(pk=batch.pk).update(own_seat=NEITHER)
        return
    named = unclaimed_seats(batch).filter(name=name).values_list("match__code", "number")
    seats = defaultdict(list)
    for code, number in named:
        seats[code].append(number)
    for code, (number, *namesakes) in seats.items():
        if not namesakes:
            with suppress(refusals.UnknownMatch):  # removed meanwhile
                imports.say_who(code, batch.user_id, number)


def undo(batch: ImportBatch) -> int:
    """Stop, and remove the games that this batch added. Gives how many there were."""
    with exclusive(f"imports:{batch.user_id}"):
        batch.games.exclude(fate=Fate.IMPORTED).delete()
    removed = imports.remove_all(Match.objects.filter(pk__in=batch.games.values("match")))
    with writing():
        batch.delete()
    return removed


def forget_old(now: datetime) -> None:
    for batch in ImportBatch.objects.filter(created_at__lt=now - KEEP_REPORTS):
        with writing():
            batch.delete()


def _queued(batch: ImportBatch, number: int, piece: Piece) -> BatchGame:
    game = BatchGame(batch=batch, number=number, file=piece.file[-100:], text=piece.text)
    if piece.problem:
        game.fate, game.remark = Fate.FAILED, piece.problem.render(_)
    return game


def _read(batch: ImportBatch, games: list[BatchGame]) -> list[Reading]:
    size = parse_size(batch.size) if batch.size else None
    try:
        return [*uploads.read(read_each, [Piece(game.text) for game in games], size)]
    except refusals.TooFast:
        raise
    except Exception as error:
        if len(games) > 1:  # one game must not spoil the others
            return [reading for game in games for reading in _read(batch, [game])]
        return [error]


def _import(batch: ImportBatch, game: BatchGame, reading: Reading) -> None:
    own = BatchGame.objects.filter(pk=game.pk, fate=Fate.WAITING)
    try:
        if isinstance(reading, Exception):
            raise reading
        _store(batch, own, (reading.other_reading or reading) if batch.as_ksquares else reading)
    except RecordError as error:
        _settle(own, Fate.FAILED, error.phrase.render(_))
    except quota.OverQuota as refusal:
        _settle(batch.games.filter(fate=Fate.WAITING), Fate.FAILED, str(refusal.detail))
    except refusals.Refusal as refusal:
        _settle(own, Fate.FAILED, str(refusal.detail))
    except (OperationalError, InterfaceError):
        raise  # The database is at fault, so the game can wait.
    except Exception:
        if own.exists():  # or else it went with its batch or its user
            logger.exception("Importing %s of %s failed", game, batch)
            _settle(own, Fate.FAILED, _("Something went wrong on our side with this game."))


def _store(batch: ImportBatch, own: QuerySet[BatchGame], record: Record) -> None:
    draft = imports.prepare(batch.user, record, own_seat_in(record, batch.own_seat, batch.own_name))
    with exclusive(f"imports:{batch.user_id}"):
        if own.exists():
            kept = imports.store(batch.user, draft, batch.sender)
            doubts = " ".join(warning.render(_) for warning in record.warnings[:3])
            _settle(own, Fate.IMPORTED if kept.is_new else Fate.KNOWN, doubts, kept.match)


def _settle(
    games: QuerySet[BatchGame], fate: Fate, remark: str, match: Match | None = None
) -> None:
    with writing():
        games.update(fate=fate, remark=remark, match=match, text="")
