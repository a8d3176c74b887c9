from django.db import models
from django.utils import timezone

from games.models.user import User

MAX_ENDPOINT = 2000


class PushSubscription(models.Model):
    """One browser that has asked to be told. Its push service gives the address and the keys."""

    user = models.ForeignKey(User, models.CASCADE, related_name="push_subscriptions")
    session_key = models.CharField(
        max_length=40,
        blank=True,
        db_index=True,
        help_text="It ends with this session. With none, it waits for its browser's next visit.",
    )
    endpoint = models.CharField(max_length=MAX_ENDPOINT, unique=True)
    p256dh = models.CharField(max_length=90)
    auth = models.CharField(max_length=24)
    language = models.CharField(max_length=20, help_text="The browser's, when it subscribed.")
    created_at = models.DateTimeField(default=timezone.now)

    keeps_guest = False

    def __str__(self) -> str:
        return f"a browser of {self.user}"
