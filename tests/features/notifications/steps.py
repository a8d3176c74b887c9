from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from games.features.notifications import push, services
from games.models import Match, Outgoing
from games.rules.match import DAY_SECONDS
from tests.support import play
from tests.support.threads import empty


def deliver():
    """What the duty does, once the few seconds' grace have passed."""
    now = timezone.now()
    Outgoing.objects.filter(due_at__lte=now + services.GRACE).update(due_at=now)
    empty(push.channel)


def hours_pass(hours):
    for model in (Match, Outgoing):
        model.objects.update(due_at=F("due_at") - timedelta(hours=hours))


def slow(first, second):
    return play.start(first, second, turn_seconds=DAY_SECONDS)
