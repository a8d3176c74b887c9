"""Club night came first: it gave a tournament's table its name, and the `night` columns theirs."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.classes import Classroom
from games.models.match import CODE_LENGTH, Match, new_code
from games.models.user import User
from games.names import MAX_NAME

MAX_TITLE = 60


class Format(models.TextChoices):
    CLUB = "club", _("Club night")
    SWISS = "swiss", _("Swiss")
    KNOCKOUT = "knockout", _("Knock-out")
    ROUND_ROBIN = "round_robin", _("Round robin")


class Tournament(models.Model):
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    title = models.CharField(max_length=MAX_TITLE, blank=True)
    host = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="hosted_nights"
    )
    format = models.CharField(max_length=12, choices=Format, default=Format.CLUB)
    classroom = models.ForeignKey(
        Classroom,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="tournaments",
        help_text="Only its members see the tournament, and all its teachers are hosts.",
    )
    listed = models.BooleanField(default=False, help_text="Shown in the lobby.")
    rows = models.PositiveSmallIntegerField(default=5)
    cols = models.PositiveSmallIntegerField(default=5)
    turn_seconds = models.PositiveIntegerField(default=30)
    options = models.JSONField(
        default=dict, blank=True, help_text="For each match. A club night has only the three above."
    )
    rounds = models.PositiveSmallIntegerField(default=0, help_text="At most.")
    cycles = models.PositiveSmallIntegerField(default=1, help_text="Of a round robin.")
    pause_seconds = models.PositiveIntegerField(default=0)
    round = models.PositiveSmallIntegerField(default=0, help_text="The latest to be paired.")
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(
        null=True, blank=True, help_text="When the first or the next round is paired."
    )
    ends_at = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="When pairing stops, once that is known."
    )
    ended_early = models.BooleanField(default=False)
    finished = models.BooleanField(
        default=False, help_text="The last match is over, and the places are given."
    )

    class Meta:
        db_table = "games_clubnight"
        indexes = [
            models.Index("format", name="tournament_unfinished", condition=models.Q(finished=False))
        ]

    def __str__(self) -> str:
        return self.title or str(_("Tournament") if self.has_rounds else _("Club night"))

    def get_absolute_url(self) -> str:
        return reverse("tournament" if self.has_rounds else "club-night", args=[self.code])

    def get_host_url(self) -> str:
        return reverse("tournament-host" if self.has_rounds else "club-host", args=[self.code])

    @property
    def has_rounds(self) -> bool:
        return self.format != Format.CLUB

    @property
    def has_started(self) -> bool:
        return self.round > 0 or self.ends_at is not None

    @property
    def is_running(self) -> bool:
        return self.has_started and not self.is_over

    @property
    def is_over(self) -> bool:
        """Nobody is paired again, though matches may still be in play."""
        return self.ends_at is not None and self.ends_at <= timezone.now()


ClubNight = Tournament


class Attendance(models.TextChoices):
    IN = "in"
    LEFT = "left"
    REMOVED = "removed"


class Entrant(models.Model):
    """A player in one tournament, under the name they have there."""

    night = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="entries")
    name = models.CharField(max_length=MAX_NAME, blank=True)
    attendance = models.CharField(max_length=10, choices=Attendance, default=Attendance.IN)
    seen_at = models.DateTimeField(
        null=True, blank=True, help_text="When their page last asked for a match."
    )
    waiting_since = models.DateTimeField(default=timezone.now)
    by_api = models.BooleanField(default=False, help_text="With no page, they count as present.")
    seed = models.PositiveSmallIntegerField(null=True, blank=True, help_text="From 1.")
    place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="On the podium.")

    known_as = ""  # in a class, which keeps its names itself; see `entrants_of`

    class Meta:
        constraints = [models.UniqueConstraint("night", "user", name="one_entry_a_night")]

    def __str__(self) -> str:
        return self.known_as or self.name or str(_("Former player"))


class Pairing(models.Model):
    """`first` has seat 0. A round's pairings are stored together, then their matches one by one."""

    night = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings")
    round = models.PositiveSmallIntegerField(default=0, help_text="A club night has only 0.")
    match = models.OneToOneField(
        Match, models.CASCADE, null=True, blank=True, related_name="pairing"
    )
    first = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entrant, models.CASCADE, null=True, blank=True, related_name="+")
    unplayed = models.BooleanField(
        default=False, help_text="A bye, a walkover, or a match that nobody began."
    )
    awarded = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The seat that won an unplayed one."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "round", side, name=f"once_{side}_in_a_round", condition=models.Q(round__gt=0)
            )
            for side in ("first", "second")
        ]

    def __str__(self) -> str:
        return f"{self.first} v {self.second}"
