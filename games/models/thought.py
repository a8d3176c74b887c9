from dataclasses import astuple

from django.db import models
from django.utils import timezone

from games.coach.exercises import key_of
from games.coach.solver import Survey
from games.coach.verdicts import Verdict, for_seat, lead
from games.engine.answers import LineValue
from games.models.round import Round
from games.rules import Board, Position, Start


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
