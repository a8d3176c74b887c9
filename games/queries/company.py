"""Who else is about, for someone waiting for a quick match."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.models import Due, Seat, Status, User
from games.queries.people import circle_of

_LATELY = timedelta(seconds=15)
_SOON = timedelta(minutes=15)


def others_here(user: User) -> int:
    """People who are seeking a match too, or playing one on a short clock."""
    now = timezone.now()
    seeking = Q(match__status=Status.WAITING, match__seen_at__gte=now - _LATELY)
    playing = Q(match__status=Status.PLAYING, match__due_for__in=(Due.CLOCK, Due.FLAG))
    playing &= Q(match__due_at__lte=now + _SOON)
    seats = Seat.objects.filter(seeking | playing, user__is_bot=False).exclude(user=user)
    if (circle := circle_of([user])) is not None:
        seats = seats.filter(user__in=circle)
    else:
        seats = seats.filter(user__is_private=False)
    return seats.values("user").distinct().count()
