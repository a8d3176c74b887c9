"""Reviews, long thinks, and what each player has solved."""

from dataclasses import astuple

from django.db import models
from django.utils import timezone

from games.coach.exercises import key_of
from games.coach.review import Review
from games.coach.reviewing import Progress
from games.coach.solver import Survey
from games.coach.tallies import slips_of
from games.coach.verdicts import Verdict, for_seat, lead
from games.engine.answers import LineValue
from games.models.round import Round
from games.models.user import User
from games.rules import Board, Position, Start
from games.rules.rating import Rating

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


class Thought(models.Model):
    """What thinking longer has found in a position, whichever seat is to move in it."""

    key = models.CharField(max_length=100, unique=True, help_text="Its lines and its score.")
    game = models.JSONField(help_text="One way to reach it.")
    verdict = models.JSONField(null=True, blank=True, help_text="With the mover as seat 0.")
    lines = models.JSONField(default=list, blank=True)
    is_settled = models.BooleanField(default=False, help_text="At least the result is proved.")
    spent = models.PositiveIntegerField(default=0, help_text="Milliseconds, since it was asked.")
    asked_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(
        null=True, blank=True, help_text="When a server may work on it. Empty once done."
    )
    round = models.ForeignKey(
        Round,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Whose review should learn of a proof.",
    )

    class Meta:
        indexes = [
            models.Index("asked_at", name="thought_due", condition=models.Q(due_at__isnull=False))
        ]

    def __str__(self) -> str:
        return self.key

    @staticmethod
    def key_for(position: Position) -> str:
        return f"{key_of(position.board, position.drawn)}:{for_seat(lead(position), position.turn)}"

    @staticmethod
    def game_for(position: Position) -> list[object]:
        size = [position.board.rows, position.board.cols]
        return [size, position.lines, position.start.value, position.first, position.given]

    @property
    def topic(self) -> str:
        return f"thought:{self.pk}"

    @property
    def position(self) -> Position:
        size, lines, start, first, given = self.game
        return Position.after(Board(*size), lines, Start(start), first, tuple(given))

    def found(self, mover: int) -> Survey | None:
        if self.verdict is None:
            return None
        lines = {line: LineValue(value, exact) for line, value, exact in self.lines}
        return Survey(lines, Verdict.from_row(self.verdict).for_seat(mover))

    def remember(self, found: Survey, mover: int) -> None:
        self.verdict = astuple(found.verdict.for_seat(mover))
        self.lines = [[line, it.value, it.exact] for line, it in found.lines.items()]
        self.is_settled = found.verdict.proved_result is not None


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


def review_topic(round_id: int) -> str:
    return f"review:{round_id}"


def reviews_topic(user_id: int | None) -> str:
    """For the reviews of all this player's rounds."""
    return f"reviews:{user_id}"
