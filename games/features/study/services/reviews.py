"""Asking for a review, and storing each stretch of it. Any server may do any stretch."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Round, StoredReview
from games.runtime import limits
from games.services.locking import writing

# If its server dies during a stretch, a review falls due again after this long.
LEASE = timedelta(seconds=10)


def request(round_: Round, asker: object) -> None:
    """Does nothing for a round that somebody has already asked about."""
    assert round_.is_over
    if StoredReview.objects.filter(round=round_).exists():
        return
    limits.REVIEWS.spend(asker)
    with writing():
        StoredReview.objects.get_or_create(round=round_, defaults={"due_at": timezone.now()})


def next_due(now: datetime) -> StoredReview | None:
    """The one that has had the least time, so that no long review holds up a new one."""
    due = StoredReview.objects.filter(due_at__lte=now).select_related("round__match")
    return due.order_by("spent").first()


def claim(review: StoredReview, now: datetime) -> bool:
    """True for the one server that should do the next stretch."""
    with writing():
        unchanged = StoredReview.objects.filter(pk=review.pk, due_at=review.due_at)
        review.due_at = now + LEASE
        return bool(unchanged.update(due_at=review.due_at))


def store(review: StoredReview) -> None:
    """Does nothing if the lease ran out and another server took the review over."""
    is_complete = len(review.verdicts) > review.round.ply
    with writing():
        StoredReview.objects.filter(pk=review.pk, due_at=review.due_at).update(
            verdicts=review.verdicts,
            spent=review.spent,
            turning_ply=review.turning_ply,
            turning_seat=review.turning_seat,
            due_at=None if is_complete else timezone.now(),
        )
