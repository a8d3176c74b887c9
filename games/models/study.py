from dataclasses import astuple

from django.db import models
from django.utils import timezone

from games.coach.review import Review
from games.coach.reviewing import Progress
from games.coach.tallies import slips_of
from games.coach.verdicts import Verdict
from games.models.round import Round
from games.models.user import User

MOST_TRIES = 5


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
    slips = models.JSONField(null=True, blank=True, help_text="The proved mistakes, for summing.")
    is_wanted = models.BooleanField(default=True, help_text="If not, it is skimmed in idle time.")
    tries = models.PositiveSmallIntegerField(default=0, help_text="At its next stretch.")

    class Meta:
        indexes = [
            models.Index("spent", name="review_due", condition=models.Q(due_at__isnull=False))
        ]

    def __str__(self) -> str:
        return f"review of {self.round}"

    @property
    def is_running(self) -> bool:
        return self.is_wanted and self.due_at is not None

    @property
    def has_failed(self) -> bool:
        return self.is_wanted and self.due_at is None and self.tries >= MOST_TRIES

    @property
    def progress(self) -> Progress:
        return Progress(tuple(map(Verdict.from_row, self.verdicts)), self.spent)

    def remember(self, progress: Progress) -> None:
        self.verdicts, self.spent = list(map(astuple, progress.verdicts)), progress.spent
        review = Review(self.round.position, progress.verdicts)
        self.slips, step = slips_of(review), review.turning_point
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
