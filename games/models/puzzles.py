from django.db import models

from games.models.user import User
from games.rules.rating import Rating


class Rated(models.Model):
    rating = models.FloatField()
    deviation = models.FloatField()
    volatility = models.FloatField(default=Rating().volatility)

    class Meta:
        abstract = True

    @property
    def glicko(self) -> Rating:
        return Rating(self.rating, self.deviation, self.volatility)


class PuzzleRating(Rated):
    """Only for a puzzle that somebody has tried."""

    number = models.PositiveIntegerField(unique=True)

    def __str__(self) -> str:
        return f"puzzle {self.number}"


class SolverRating(Rated):
    user = models.OneToOneField(User, models.CASCADE, related_name="solver_rating")

    def __str__(self) -> str:
        return f"{self.user} at puzzles"


class PuzzleTry(models.Model):
    """A user's first try at a puzzle, which is the one that is rated."""

    user = models.ForeignKey(User, models.CASCADE, related_name="puzzle_tries", db_index=False)
    number = models.PositiveIntegerField()
    was_right = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint("user", "number", name="one_first_try")]

    def __str__(self) -> str:
        return f"{self.user} tried puzzle {self.number}"


class PuzzleDay(models.Model):
    """A day, in the user's own time zone, on which they solved its puzzle."""

    user = models.ForeignKey(User, models.CASCADE, related_name="puzzle_days", db_index=False)
    day = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint("user", "day", name="one_puzzle_a_day")]

    def __str__(self) -> str:
        return f"{self.user} on {self.day}"
