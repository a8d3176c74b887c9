from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.match import Match
from games.models.user import User


class ImportedGame(models.Model):
    """What an imported match has beyond its lines."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="imported")
    fingerprint = models.CharField(max_length=32, db_index=True, help_text="Of its lines.")
    is_own = models.BooleanField(
        default=False, help_text="The importer is the player in whose seat they sit."
    )
    tags = models.JSONField(default=dict, blank=True, help_text="Its date, event and the like.")
    other_reading = models.TextField(
        blank=True, help_text="The record that the file may have been."
    )
    names_as_read = models.JSONField(
        default=list, blank=True, help_text="If they have been corrected since."
    )
    weight = models.PositiveIntegerField(default=0, help_text="In lines, for the quota.")

    def __str__(self) -> str:
        return f"import of {self.match}"


class ImportBatch(models.Model):
    """A file of several games, and the answers that came with it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="import_batches")
    size = models.CharField(max_length=5, blank=True)
    own_seat = models.CharField(max_length=10, blank=True)
    own_name = models.CharField(max_length=100, blank=True)
    as_ksquares = models.BooleanField(default=False)
    language = models.CharField(max_length=16)
    sender = models.CharField(
        max_length=40, blank=True, help_text="A keyed hash of its address, for the quota."
    )
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="When a server may work on it."
    )

    class Meta:
        verbose_name_plural = "import batches"

    def __str__(self) -> str:
        return f"batch {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("import-batch", args=[self.pk])

    @property
    def topic(self) -> str:
        return f"import:{self.pk}"


class Fate(models.TextChoices):
    WAITING = "waiting"
    IMPORTED = "imported"
    KNOWN = "known"
    FAILED = "failed"


class BatchGame(models.Model):
    """One game of a batch. Its text is dropped once it has been read."""

    batch = models.ForeignKey(ImportBatch, models.CASCADE, related_name="games", db_index=False)
    number = models.PositiveSmallIntegerField()
    file = models.CharField(max_length=100, blank=True, help_text="Its file's name in a ZIP.")
    text = models.TextField(blank=True)
    fate = models.CharField(max_length=10, choices=Fate, default=Fate.WAITING)
    remark = models.TextField(blank=True, help_text="Why it failed, or what was doubtful.")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("batch", "number", name="one_game_a_number")]

    def __str__(self) -> str:
        return f"game {self.number}"
