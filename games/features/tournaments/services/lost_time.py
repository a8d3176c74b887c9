"""What an outage gives back to tournaments, beyond the clocks on their boards."""

from datetime import datetime

from django.db.models import F

from games.models import Due, Format, Match, Mode, Status, Tournament


def give_back(since: datetime, until: datetime) -> None:
    gap = until - since
    nights = Tournament.objects.filter(format=Format.CLUB, finished=False, ended_early=False)
    nights.filter(ends_at__gt=since).update(ends_at=F("ends_at") + gap)
    # With no clock, the wait for a first line is reckoned from this deadline.
    boards = Match.objects.filter(status=Status.PLAYING, mode=Mode.TOURNAMENT)
    boards.filter(due_for=Due.IDLE).update(due_at=F("due_at") + gap)
