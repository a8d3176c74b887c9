"""Importing a file of several games, one short transaction a game. Any server may do any."""

import logging
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError
from django.utils import translation
from django.utils.translation import gettext as _

from games.features.archive.queries.imports import own_seat_in
from games.features.archive.services import imports
from games.features.archive.services.storing import Draft
from games.models import BatchGame, Fate, ImportBatch, Match
from games.records import Piece, RecordError, parse_size
from games.runtime import limits, refusals
from games.services.locking import exclusive, writing

logger = logging.getLogger(__name__)

QUEUED_AT_ONCE = 50
KEEP_REPORTS = timedelta(days=7)


def begin(batch: ImportBatch, pieces: list[Piece], address: str) -> ImportBatch:
    """Save `batch`, and queue its games."""
    limits.IMPORTS.spend(batch.user_id)
    limits.BATCHES.spend(address)
    batch.language = translation.get_language() or ""
    with writing():
        batch.save()
    games = [_queued(batch, number, piece) for number, piece in enumerate(pieces, 1)]
    for first in range(0, len(games), QUEUED_AT_ONCE):
        with writing():
            BatchGame.objects.bulk_create(games[first : first + QUEUED_AT_ONCE])
    return batch


def import_next(batch: ImportBatch | None = None) -> bool:
    """False if no game is waiting. Batches take turns, so a large one holds up no other."""
    waiting = (batch.games if batch else BatchGame.objects).filter(fate=Fate.WAITING)
    game = waiting.select_related("batch__user").order_by("number").first()
    if game is None:
        return False
    with translation.override(game.batch.language):
        try:
            _store(game, _prepare(game))
        except RecordError as error:
            _settle(game, Fate.FAILED, error.phrase.render(_))
        except refusals.Refusal as refusal:
            _settle(game, Fate.FAILED, str(refusal.detail))
        except (OperationalError, InterfaceError):
            raise  # The database is at fault, so the game can wait.
        except Exception:
            logger.exception("Importing %s of %s failed", game, game.batch)
            _settle(game, Fate.FAILED, _("Something went wrong on our side with this game."))
    return True


def undo(batch: ImportBatch) -> None:
    """Stop, and remove the games that this batch added."""
    with exclusive(f"imports:{batch.user_id}"):
        batch.games.exclude(fate=Fate.IMPORTED).delete()
    imports.remove_all(Match.objects.filter(pk__in=batch.games.values("match")))
    with writing():
        batch.delete()


def forget_old(now: datetime) -> None:
    for batch in ImportBatch.objects.filter(created_at__lt=now - KEEP_REPORTS):
        with writing():
            batch.delete()


def _queued(batch: ImportBatch, number: int, piece: Piece) -> BatchGame:
    game = BatchGame(batch=batch, number=number, file=piece.file[-100:], text=piece.text)
    if piece.problem:
        game.fate, game.remark = Fate.FAILED, piece.problem.render(_)
    return game


def _prepare(game: BatchGame) -> Draft:
    batch = game.batch
    record = Piece(game.text).read(parse_size(batch.size) if batch.size else None)
    if batch.as_ksquares:
        record = record.other_reading or record
    return imports.prepare(batch.user, record, own_seat_in(record, batch.own_seat, batch.own_name))


def _store(game: BatchGame, draft: Draft) -> None:
    with exclusive(f"imports:{game.batch.user_id}"):
        if BatchGame.objects.filter(pk=game.pk, fate=Fate.WAITING).exists():
            kept = imports.store(game.batch.user, draft)
            doubts = " ".join(warning.render(_) for warning in draft.record.warnings[:3])
            _settle(game, Fate.IMPORTED if kept.is_new else Fate.KNOWN, doubts, kept.match)


def _settle(game: BatchGame, fate: Fate, remark: str, match: Match | None = None) -> None:
    with writing():
        waiting = BatchGame.objects.filter(pk=game.pk, fate=Fate.WAITING)
        waiting.update(fate=fate, remark=remark, match=match, text="")
