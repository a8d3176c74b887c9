"""Messages wait in rows until they have left, so no request waits and a restart loses none."""

from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from games.models import Outgoing, User
from games.services import leases
from games.services.locking import writing

KEEP = timedelta(days=1)
# If its server dies while sending, a message falls due again after this long.
LEASE = timedelta(minutes=2)
FIRST_RETRY = timedelta(seconds=5)
LONGEST_RETRY = timedelta(minutes=30)


class Undeliverable(Exception):
    """Trying again would not help."""


class AddressGone(Undeliverable):
    """Nor would sending anything else there."""


class Later(Exception):
    """The other side did not take it. Nothing goes to that address for `wait`."""

    def __init__(self, reason: str, wait: timedelta = timedelta()) -> None:
        super().__init__(reason)
        self.wait = wait


def post(
    channel: str,
    kind: str,
    user: User | None,
    address: str,
    context: dict[str, Any],
    topic: str = "",
    keep: timedelta = KEEP,
    delay: timedelta = timedelta(),
) -> None:
    """Stored with the caller's transaction, and tried until `keep` has passed."""
    with writing():
        if topic:
            Outgoing.objects.filter(user=user, address=address, topic=topic).delete()
        Outgoing.objects.create(
            channel=channel,
            kind=kind,
            user=user,
            address=address,
            context=context,
            topic=topic,
            due_at=timezone.now() + delay,
            expires_at=timezone.now() + keep,
        )


def take(channel: str, now: datetime) -> Outgoing | None:
    """The message that has been due longest."""
    waiting = Outgoing.objects.filter(channel=channel).select_related("user")
    return leases.take(waiting.order_by("due_at", "pk"), now, LEASE)


def retry(message: Outgoing, now: datetime, wait: timedelta = timedelta()) -> None:
    pause = min(FIRST_RETRY * 2 ** min(message.attempts, 16), LONGEST_RETRY)
    same_address = Outgoing.objects.filter(channel=message.channel, address=message.address)
    with writing():
        leases.release(message, now + pause, attempts=message.attempts + 1)
        if wait:
            same_address.filter(due_at__lt=now + wait).update(due_at=now + wait)


def remove(message: Outgoing) -> None:
    with writing():
        Outgoing.objects.filter(pk=message.pk).delete()
