"""Messages wait in rows until they have left, so no request waits and a restart loses none."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Outgoing, User
from games.services.locking import writing

KEEP = timedelta(days=1)
# If its server dies while sending, a message falls due again after this long.
LEASE = timedelta(minutes=2)
FIRST_RETRY = timedelta(seconds=5)
LONGEST_RETRY = timedelta(minutes=30)


class Undeliverable(Exception):
    """A channel raises this when trying again would not help."""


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


def claim_next(channel: str, now: datetime) -> Outgoing | None:
    """The message that has been due longest, which no other server will now take."""
    due = Outgoing.objects.filter(channel=channel, due_at__lte=now).select_related("user")
    while message := due.order_by("due_at", "pk").first():
        with writing():
            if Outgoing.objects.filter(pk=message.pk, due_at=message.due_at).update(
                due_at=now + LEASE
            ):
                return message
    return None


def retry(message: Outgoing, now: datetime) -> None:
    pause = min(FIRST_RETRY * 2 ** min(message.attempts, 16), LONGEST_RETRY)
    with writing():
        Outgoing.objects.filter(pk=message.pk).update(
            attempts=message.attempts + 1, due_at=now + pause
        )


def hand_back(message: Outgoing, wait: timedelta) -> None:
    """It was claimed too early, which is no failed attempt."""
    with writing():
        Outgoing.objects.filter(pk=message.pk).update(due_at=timezone.now() + wait)


def put_off(messages: QuerySet[Outgoing], until: datetime) -> None:
    """None of them falls due before then."""
    with writing():
        messages.filter(due_at__lt=until).update(due_at=until)


def remove(message: Outgoing) -> None:
    with writing():
        Outgoing.objects.filter(pk=message.pk).delete()
