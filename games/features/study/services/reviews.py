"""Asking for a review, and storing each stretch of it. Any server may do any stretch."""

import logging
from collections.abc import Iterable
from dataclasses import astuple
from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from games.coach.verdicts import Verdict
from games.features.study import limits
from games.features.study.models import MOST_TRIES, StoredReview, review_topic, reviews_topic
from games.models import Round
from games.rules import Position
from games.runtime import events
from games.services import leases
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
        _announce(round_)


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
            _announce(round_)


def take(now: datetime, is_wanted: bool = True) -> StoredReview | None:
    """The one that has had the least time, so that no long review holds up a new one."""
    waiting = StoredReview.objects.filter(is_wanted=is_wanted).select_related("round__match")
    in_order = waiting.order_by("spent", "-round")
    while review := leases.take(in_order, now, LEASE, tries=F("tries") + 1):
        if review.tries < MOST_TRIES:
            return review
        logger.error("Giving up the review of %s in %s", review.round, review.round.match)
        leases.release(review, None, tries=review.tries)
        _announce(review.round)
    return None


def put_off(review: StoredReview) -> None:
    """The engine had no room for it, which is no fault of the review's."""
    leases.release(review, review.due_at, tries=review.tries)


def store(review: StoredReview) -> None:
    is_done = not review.is_wanted or review.progress.is_finished(review.round.position)
    found = ("verdicts", "spent", "slips", "turning_ply", "turning_seat")
    changes = {name: getattr(review, name) for name in found}
    if leases.release(review, None if is_done else timezone.now(), tries=0, **changes):
        _announce(review.round)


def _announce(round_: Round) -> None:
    players = round_.match.seats.exclude(user=None).values_list("user", flat=True)
    for topic in (review_topic(round_.pk), *map(reviews_topic, players)):
        events.publish(topic, {"type": "changed"})
