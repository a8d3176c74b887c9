from dataclasses import astuple

from django.db import models
from django.utils import timezone

from games.coach.review import Review
from games.coach.reviewing import Progress
from games.coach.verdicts import Verdict
from games.models.round import Round
from games.models.user import User


class StoredReview(models.Model):
    """The engine's verdicts on a finished round, as far as it has got."""

    round = models.OneToOneField(Round, models.CASCADE, related_name="review")
    verdicts = models.JSONField(default=list, help_text="Last position first.")
    spent = models.PositiveIntegerField(default=0, help_text="Milliseconds of engine time.")
    due_at = models.DateTimeField(
        null=True, blank=True, help_text="When a server may work on it. Empty once complete."
    )
    turning_ply = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The turning point, if it is proved."
    )
    turning_seat = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index("spent", name="review_due", condition=models.Q(due_at__isnull=False))
        ]

    def __str__(self) -> str:
        return f"review of {self.round}"

    @property
    def progress(self) -> Progress:
        return Progress(tuple(Verdict(*row) for row in self.verdicts), self.spent)

    def remember(self, progress: Progress) -> None:
        self.verdicts, self.spent = list(map(astuple, progress.verdicts)), progress.spent
        step = Review(self.round.position, progress.verdicts).turning_point
        if step and step.exact:
            self.turning_ply, self.turning_seat = step.ply, step.seat


class Solved(models.Model):
    """A lesson or a puzzle that a user has solved, known by its position."""

    user = models.ForeignKey(User, models.CASCADE, related_name="solved", db_index=False)
    key = models.CharField(max_length=90)
    solved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("user", "key", name="solved_once")]

    def __str__(self) -> str:
        return self.key
