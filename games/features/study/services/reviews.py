"""Asking for a review, and storing each stretch of it. Any server may do any stretch."""

import logging
from collections.abc import Iterable
from dataclasses import astuple
from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from games.coach.verdicts import Verdict
from games.models import Round, StoredReview
from games.models.study import MOST_TRIES
from games.rules import Position
from games.runtime import limits
from games.services.locking import writing

logger = logging.getLogger(__name__)

# If its server dies during a stretch, a review falls due again after this long.
LEASE = timedelta(seconds=10)


def request(round_: Round, asker: object) -> None:
    """Does nothing for a round whose review is finished or under way."""
    assert round_.is_over
    stored = StoredReview.objects.filter(round=round_, is_wanted=True).first()
    if stored and (stored.is_running or stored.progress.is_finished(round_.position)):
        return
    limits.REVIEWS.spend(asker)
    asked = {"due_at": timezone.now(), "is_wanted": True, "tries": 0}
    with writing():
        StoredReview.objects.update_or_create(round=round_, defaults=asked)


def leave_for_idle_time(round_ids: Iterable[int]) -> None:
    """Have these finished rounds skimmed, unless their mistakes are known or being found."""
    ids, idle = list(round_ids), {"due_at": timezone.now(), "is_wanted": False}
    if not ids:
        return
    rows = [StoredReview(round_id=pk, **idle) for pk in ids]
    with writing():
        StoredReview.objects.bulk_create(rows, ignore_conflicts=True)
        StoredReview.objects.filter(round__in=ids, slips__isnull=True, due_at=None, tries=0).update(
            **idle
        )


def adopt(round_: Round, position: Position, verdict: Verdict) -> None:
    """Put a later proof in a finished review, which then falls due to draw what follows from it."""
    finished = StoredReview.objects.filter(round=round_, due_at=None)
    stored, back = finished.first(), round_.ply - position.ply
    if stored is None or len(stored.verdicts) <= round_.ply:
        return
    known = Verdict.from_row(stored.verdicts[back])
    if (verdict.exact, verdict.is_settled) > (known.exact, known.is_settled):
        stored.verdicts[back] = astuple(verdict)
        with writing():
            finished.update(verdicts=stored.verdicts, is_wanted=True, due_at=timezone.now())


def next_due(now: datetime, is_wanted: bool = True) -> StoredReview | None:
    """The one that has had the least time, so that no long review holds up a new one."""
    due = StoredReview.objects.filter(due_at__lte=now, is_wanted=is_wanted)
    return due.select_related("round__match").order_by("spent", "-round").first()


def claim(review: StoredReview, now: datetime) -> bool:
    """True for the one server that should do the next stretch. None does after too many tries."""
    with writing():
        unchanged = StoredReview.objects.filter(pk=review.pk, due_at=review.due_at)
        if review.tries >= MOST_TRIES:
            if unchanged.update(due_at=None):
                logger.error("Giving up the review of %s in %s", review.round, review.round.match)
            return False
        review.due_at = now + LEASE
        return bool(unchanged.update(due_at=review.due_at, tries=F("tries") + 1))


def put_off(review: StoredReview) -> None:
    """The engine had no room for it, which is no fault of the review's."""
    with writing():
        StoredReview.objects.filter(pk=review.pk, due_at=review.due_at).update(tries=review.tries)


def store(review: StoredReview) -> None:
    """Does nothing if the lease ran out and another server took the review over."""
    is_done = not review.is_wanted or review.progress.is_finished(review.round.position)
    with writing():
        StoredReview.objects.filter(pk=review.pk, due_at=review.due_at).update(
            verdicts=review.verdicts,
            spent=review.spent,
            slips=review.slips,
            turning_ply=review.turning_ply,
            turning_seat=review.turning_seat,
            tries=0,
            due_at=None if is_done else timezone.now(),
        )
