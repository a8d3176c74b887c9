from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.user import User
from games.names import MAX_NAME

MAX_NOTE = 500


class Reason(models.TextChoices):
    NAME = "name", _("Their name is offensive, or passes for somebody else")
    CHEATING = "cheating", _("They cheat, or farm points")
    OTHER = "other", _("Something else")


class Report(models.Model):
    reporter = models.ForeignKey(User, models.CASCADE, related_name="reports_made")
    user = models.ForeignKey(User, models.CASCADE, related_name="reports")
    name = models.CharField(max_length=MAX_NAME, help_text="As the reporter saw it.")
    match_code = models.CharField(max_length=8, blank=True)
    reason = models.CharField(max_length=10, choices=Reason)
    note = models.CharField(max_length=MAX_NOTE, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("reporter", "user", "reason", name="one_report")]

    def __str__(self) -> str:
        return f"{self.name}: {self.reason}"


class Action(models.TextChoices):
    RENAME = "rename", _("Renamed")
    BAN = "ban", _("Banned")
    LIFT = "lift", _("Ban lifted")
    VOID = "void", _("Points voided")
    DISMISS = "dismiss", _("Reports dismissed")


class StaffAction(models.Model):
    """The log. It holds names rather than users, so that it outlives both."""

    staff = models.CharField(max_length=MAX_NAME, blank=True, help_text="Empty for a command.")
    player = models.CharField(max_length=MAX_NAME)
    action = models.CharField(max_length=10, choices=Action)
    detail = models.CharField(max_length=100, blank=True)
    done_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.action} {self.player}"
