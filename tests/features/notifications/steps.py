from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from games.features.notifications import delivery, services, transport
from games.models import Match, Outgoing
from games.rules.match import DAY_SECONDS
from games.services import outbox
from tests.support import play


def deliver():
    """What the duty does, once the few seconds' grace have passed."""
    due = []
    while message := outbox.claim_next(services.CHANNEL, timezone.now() + services.GRACE):
        due.append(message)
    for message in due:
        if parcel := delivery.prepare(message):
            delivery.conclude(message, parcel, transport.send(parcel))


def hours_pass(hours):
    for model in (Match, Outgoing):
        model.objects.update(due_at=F("due_at") - timedelta(hours=hours))


def slow(first, second):
    return play.start(first, second, turn_seconds=DAY_SECONDS)
