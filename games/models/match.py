import re
import secrets
from datetime import timedelta
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.labels import COMPUTER_NAMES, LEVEL_NAMES
from games.models.modes import ALLOWS, Allows, Mode
from games.models.user import User
from games.names import MAX_NAME
from games.rules import Board, Start
from games.rules.match import DAY_SECONDS
from games.rules.seats import MAX_SEATS

# No 0, 1, i, l or o: people read codes aloud and type them.
CODE_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
CODE_LENGTH = 8
CODE = re.compile(f"[{CODE_ALPHABET}]{{{CODE_LENGTH}}}")


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    PLAYING = "playing", _("In play")
    FINISHED = "finished", _("Finished")
    ABANDONED = "abandoned", _("Abandoned")
    CANCELLED = "cancelled", _("Cancelled")


class Ending(models.TextChoices):
    """How a round or a match ended."""

    PLAYED = "played"
    RESIGNED = "resigned"
    CLAIMED = "claimed"
    STOPPED = "stopped"
    TIME = "time"
    NO_SHOW = "no_show"
    DECLINED = "declined"


class Due(models.TextChoices):
    """What the referee does at a match's `due_at`."""

    CLOCK = "clock"
    COMPUTER = "computer"
    IDLE = "idle"
    FLAG = "flag"
    ARRIVAL = "arrival"
    NEXT_ROUND = "next_round"


class Outcome(models.TextChoices):
    OPEN = "open", _("Unfinished")
    WON = "won", pgettext_lazy("one match", "Won")
    LOST = "lost", pgettext_lazy("one match", "Lost")
    UNDECIDED = "undecided", _("No winner")
    CANCELLED = "cancelled", _("Cancelled")


class Match(models.Model):
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    mode = models.CharField(max_length=10, choices=Mode)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    rows = models.PositiveSmallIntegerField(default=6)
    cols = models.PositiveSmallIntegerField(default=6)
    start = models.CharField(max_length=10, default=Start.STANDARD.value)
    rounds_to_win = models.PositiveSmallIntegerField(default=3)
    turn_seconds = models.PositiveIntegerField(null=True, blank=True)
    clock_seconds = models.PositiveIntegerField(
        null=True, blank=True, help_text="Each player's bank for a round, under a game clock."
    )
    clock_increment = models.PositiveSmallIntegerField(default=0, help_text="In seconds.")
    seat_count = models.PositiveSmallIntegerField(default=2)
    first_seat = models.PositiveSmallIntegerField(default=0, help_text="Starts the first round.")
    alternate = models.BooleanField(default=False)
    coin_flip = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    listed = models.BooleanField(default=False, help_text="Shown in the lobby and on profiles.")
    players_only = models.BooleanField(
        default=False, help_text="It was hidden for a pupil or a class that has since gone."
    )
    invited = models.ForeignKey(
        User,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="invitations",
        help_text="The only player who may take the empty seat: a challenge or a rematch.",
    )
    rematch_of = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematch"
    )
    taken_over_at = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="If it tries a position again: the lines it began with."
    )
    tried_from = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The match in which those lines were drawn.",
    )
    moved_to = models.CharField(
        max_length=CODE_LENGTH, blank=True, help_text="Where a quick-match waiter was paired."
    )
    version = models.PositiveIntegerField(default=0)
    round_number = models.PositiveIntegerField(default=0)
    winner = models.PositiveSmallIntegerField(null=True, blank=True)
    ending = models.CharField(max_length=10, choices=Ending, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)
    due_for = models.CharField(max_length=10, choices=Due, blank=True)
    due_after = models.DurationField(
        default=timedelta(), help_text="How far off `due_at` was when it was set."
    )
    awaits_engine = models.BooleanField(
        default=False, help_text="The computer's turn is waiting for a worker to start."
    )
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    follows_guest = False  # signing in moves it under the match's lock

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index("due_at", name="match_due", condition=models.Q(due_at__isnull=False)),
            models.Index("status", "mode", name="match_status"),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.code])

    @property
    def board(self) -> Board:
        return Board(self.rows, self.cols)

    @property
    def is_over(self) -> bool:
        return self.status not in (Status.WAITING, Status.PLAYING)

    @property
    def is_slow(self) -> bool:
        """Played over days, so that being away is normal."""
        return (self.turn_seconds or 0) >= DAY_SECONDS

    @property
    def is_open_room(self) -> bool:
        """Its seats are for whoever has the link."""
        return self.mode == Mode.PRIVATE and not (self.invited_id or self.rematch_of_id)

    @property
    def allows_asking_back(self) -> bool:
        """A take-back by consent is for friends with nothing at stake."""
        return self.mode == Mode.PRIVATE and not (self.rated or self.listed)

    @property
    def allows(self) -> Allows:
        return ALLOWS[self.mode]


class SeatQuerySet(models.QuerySet["Seat"]):
    def open(self) -> Self:
        """In matches that are waiting or in play."""
        return self.filter(outcome=Outcome.OPEN)

    def codes(self) -> list[str]:
        """Of their matches, in the order in which locks are taken."""
        return list(self.order_by("match").values_list("match__code", flat=True))


class Seat(models.Model):
    """A user, a computer level, or just a name.

    In a same-device or imported match, seat 0 has both a name and the user who owns the match.
    """

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="seats", db_index=False
    )
    level = models.CharField(max_length=10, blank=True)
    name = models.CharField(max_length=MAX_NAME, blank=True)
    points = models.PositiveIntegerField(default=0)
    timeouts = models.PositiveIntegerField(default=0, help_text="In a row.")
    left = models.CharField(
        max_length=10,
        choices=Ending,
        blank=True,
        help_text="Why they are out, while others play on.",
    )
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.OPEN)
    level_beaten = models.CharField(max_length=10, blank=True, help_text="With no assistance.")
    voided = models.BooleanField(default=False, help_text="Staff took it off the leaderboard.")
    rating_before = models.FloatField(null=True, blank=True)
    rating_after = models.FloatField(null=True, blank=True)

    objects = SeatQuerySet.as_manager()
    follows_guest = False  # signing in moves it under the match's lock
    known_as = ""  # to the one viewer of a page; see `queries.sight`
    has_colleagues = False  # other computers at its table; see `MatchState`

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["user", "match"], name="one_seat_a_player"),
            models.CheckConstraint(condition=models.Q(number__lt=MAX_SEATS), name="four_seats"),
        ]
        indexes = [
            models.Index("user", "outcome", "match", name="seat_outcome"),
            models.Index("user", "level_beaten", name="seat_level_beaten"),
        ]

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        if self.level:
            return str(COMPUTER_NAMES[self.number]) if self.has_colleagues else self.level_name
        name = self.known_as or self.name
        return name or (self.user.name if self.user else str(_("Former player")))

    @property
    def level_name(self) -> str:
        return str(LEVEL_NAMES[self.level]) if self.level else ""

    @property
    def player(self) -> User | None:
        """The user whose name the seat shows."""
        return None if self.known_as or self.name else self.user

    @property
    def rating_change(self) -> int | None:
        if self.rating_before is None or self.rating_after is None:
            return None
        return round(self.rating_after) - round(self.rating_before)
