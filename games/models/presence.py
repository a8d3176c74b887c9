from datetime import datetime
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.user import User


class Attention(models.TextChoices):
    """From the most attentive to the least."""

    LOOKING = "looking"
    PROGRAM = "program"  # or a request: there is no page to look at
    HIDDEN = "hidden"
    SILENT = "silent"  # its socket is open, but has stopped pinging


ATTENTIVE = (Attention.LOOKING, Attention.PROGRAM)


def heard_since(moment: datetime) -> Q:
    """Here at some time since then, attentive or not."""
    return Q(since__gte=moment) | Q(seen_at__gte=moment) | Q(until__gte=moment)


class PresenceQuerySet(models.QuerySet["Presence"]):
    def here(self) -> Self:
        return self.filter(until__gt=timezone.now())

    def responsive(self) -> Self:
        return self.here().exclude(attention=Attention.SILENT)

    def attentive(self) -> Self:
        return self.here().filter(attention__in=ATTENTIVE)

    def seen_since(self, moment: datetime | models.OuterRef) -> Self:
        now = Q(until__gt=timezone.now(), attention__in=ATTENTIVE)
        return self.filter(now | Q(seen_at__gte=moment))


class Presence(models.Model):
    """A player on the site, at a board or on a tournament's page, as one server knows it.

    It is written when something changes. It stays when they leave, so that a clock can tell
    someone who is elsewhere from a program that never had a page.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="presences")
    place = models.CharField(max_length=32, help_text="The topic of its events.")
    server = models.CharField(max_length=16, blank=True, help_text="Empty for a request.")
    attention = models.CharField(max_length=10, choices=Attention)
    since = models.DateTimeField(default=timezone.now, help_text="But for short breaks.")
    seen_at = models.DateTimeField(null=True, blank=True, help_text="When last attentive.")
    until = models.DateTimeField(
        null=True, blank=True, help_text="Unless its server renews it. Empty once they have left."
    )

    objects = PresenceQuerySet.as_manager()
    follows_guest = keeps_guest = False

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["place", "user", "server"], name="one_presence")
        ]
        indexes = [models.Index("server", name="presence_open", condition=Q(until__isnull=False))]

    def __str__(self) -> str:
        return f"{self.user} at {self.place}"
