from typing import NamedTuple

from django.db import models
from django.utils import timezone

from games.models.match import Ending, Match
from games.rules import Position, Start
from games.rules.clock import Clock

OPEN_BOX = "."


class TakeBack(NamedTuple):
    """Asked for at `ply`, by the first of the seats that `agree`."""

    ply: int
    agree: tuple[int, ...]
    is_refused: bool = False

    def __str__(self) -> str:
        return f"{self.ply}:{''.join(map(str, self.agree))}:{'no' * self.is_refused}"


class Round(models.Model):
    """The columns from `drawn` to `turn` cache what its `Line` rows say."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    first = models.PositiveSmallIntegerField(default=0)
    given = models.TextField(blank=True, default="", help_text="A quick start's lines.")
    exits = models.TextField(blank=True, default="", help_text="ply:seat for each who is out.")
    banks = models.TextField(
        blank=True, default="", help_text="Each seat's milliseconds, as of the latest line."
    )
    drawn = models.TextField(blank=True, help_text="Line numbers in order, with spaces between.")
    movers = models.TextField(blank=True, help_text="The seat that drew each line.")
    automatic = models.TextField(blank=True, help_text="The plies that the clock drew.")
    owners = models.TextField(help_text="Each box's seat, or a dot.")
    turn = models.PositiveSmallIntegerField(default=0)
    winner = models.PositiveSmallIntegerField(null=True, blank=True)
    ending = models.CharField(max_length=10, choices=Ending, blank=True)
    asked_back = models.TextField(blank=True, default="", help_text="The latest `TakeBack`.")
    assisted = models.BooleanField(default=False)
    counts = models.BooleanField(default=False, help_text="For the leaderboard.")
    began_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_round_a_number"),
            models.UniqueConstraint(
                fields=["match"], condition=models.Q(ending=""), name="one_unfinished_round"
            ),
        ]

    def __str__(self) -> str:
        return f"round {self.number}"

    @property
    def is_over(self) -> bool:
        return bool(self.ending)

    @property
    def ply(self) -> int:
        return len(self.movers)

    @property
    def draws_again(self) -> bool:
        """Whether the mover has just closed a box."""
        return self.movers[-1:] == str(self.turn)

    @property
    def boxes(self) -> tuple[int, ...]:
        return tuple(self.owners.count(str(seat)) for seat in range(self.match.seat_count))

    @property
    def clock(self) -> Clock | None:
        if not self.banks:
            return None
        return Clock(tuple(map(int, self.banks.split())), self.match.clock_increment * 1000)

    def set_clock(self, clock: Clock) -> None:
        self.banks = " ".join(map(str, clock.banks))

    @property
    def take_back(self) -> TakeBack | None:
        """A request lapses with the next line."""
        if not self.asked_back.startswith(f"{self.ply}:") or self.is_over:
            return None
        _ply, seats, refusal = self.asked_back.split(":")
        return TakeBack(self.ply, tuple(map(int, seats)), bool(refusal))

    @property
    def automatic_plies(self) -> list[int]:
        return [int(ply) for ply in self.automatic.split()]

    @property
    def position(self) -> Position:
        board, start = self.match.board, Start(self.match.start)
        lines = tuple(map(int, self.drawn.split()))
        given = tuple(map(int, self.given.split()))
        exits = [word.partition(":") for word in self.exits.split()]
        return Position(
            board,
            start,
            board.border(start) | sum([1 << line for line in given + lines]),
            lines,
            tuple(map(int, self.movers)),
            tuple([None if owner == OPEN_BOX else int(owner) for owner in self.owners]),
            self.turn,
            given,
            self.match.seat_count,
            tuple([(int(ply), int(seat)) for ply, _, seat in exits]),
        )

    def remember(self, position: Position) -> None:
        self.drawn = " ".join(map(str, position.lines))
        self.movers = "".join(map(str, position.movers))
        self.owners = "".join([OPEN_BOX if seat is None else str(seat) for seat in position.owners])
        self.turn = position.turn
        self.given = " ".join(map(str, position.given))
        self.exits = " ".join([f"{ply}:{seat}" for ply, seat in position.exits])


class Line(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="lines", db_index=False)
    ply = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    automatic = models.BooleanField(default=False)
    time_left = models.PositiveIntegerField(
        null=True, blank=True, help_text="Its player's milliseconds after it, under a game clock."
    )
    drawn_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "ply"], name="one_line_a_ply"),
            models.UniqueConstraint(fields=["round", "number"], name="no_line_twice"),
        ]

    def __str__(self) -> str:
        return f"line {self.number} at ply {self.ply}"
