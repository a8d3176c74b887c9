from django.db import models
from django.utils import timezone

from games.models.user import User


class Outgoing(models.Model):
    """A message that waits to leave the site. It is put into words when it is sent."""

    channel = models.CharField(max_length=20, help_text="How it travels, such as mail.")
    kind = models.CharField(max_length=40, help_text="What it says, such as your_turn.")
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="outgoing")
    address = models.TextField(help_text="Where the channel takes it.")
    context = models.JSONField(default=dict)
    topic = models.CharField(
        max_length=60, blank=True, help_text="A later message on this topic replaces it."
    )
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    expires_at = models.DateTimeField()

    follows_guest = keeps_guest = False

    class Meta:
        verbose_name_plural = "outbox"

    def __str__(self) -> str:
        return f"{self.kind} by {self.channel}"
