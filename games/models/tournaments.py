from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models.match import CODE_LENGTH, Match, new_code
from games.models.user import User
from games.names import MAX_NAME

MAX_TITLE = 60


class ClubNight(models.Model):
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    title = models.CharField(max_length=MAX_TITLE, blank=True)
    host = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="hosted_nights"
    )
    rows = models.PositiveSmallIntegerField(default=5)
    cols = models.PositiveSmallIntegerField(default=5)
    turn_seconds = models.PositiveIntegerField(default=30)
    created_at = models.DateTimeField(default=timezone.now)
    ends_at = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="When pairing stops. Set by the start."
    )

    def __str__(self) -> str:
        return self.title or _("Club night")

    def get_absolute_url(self) -> str:
        return reverse("club-night", args=[self.code])

    @property
    def is_running(self) -> bool:
        return self.ends_at is not None and timezone.now() < self.ends_at

    @property
    def is_over(self) -> bool:
        return self.ends_at is not None and self.ends_at <= timezone.now()


class Attendance(models.TextChoices):
    IN = "in"
    LEFT = "left"
    REMOVED = "removed"


class Entrant(models.Model):
    """A player at one club night, under the name they have there."""

    night = models.ForeignKey(ClubNight, models.CASCADE, related_name="entrants", db_index=False)
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="entries")
    name = models.CharField(max_length=MAX_NAME, blank=True)
    attendance = models.CharField(max_length=10, choices=Attendance, default=Attendance.IN)
    seen_at = models.DateTimeField(
        null=True, blank=True, help_text="When their page last asked for a match."
    )
    waiting_since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("night", "user", name="one_entry_a_night")]

    def __str__(self) -> str:
        return self.name or _("Former player")


class Pairing(models.Model):
    """A club night's match. `first` has seat 0."""

    night = models.ForeignKey(ClubNight, models.CASCADE, related_name="pairings")
    match = models.OneToOneField(Match, models.CASCADE, related_name="pairing")
    first = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entrant, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.first} v {self.second}"
