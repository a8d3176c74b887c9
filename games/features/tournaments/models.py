from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models import Count, Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.features.groups.models import MAX_TITLE, Group
from games.features.tournaments.formats import FORMATS, PLANNED
from games.features.tournaments.formats.base import Format
from games.models import Line, Match, Status, User
from games.models.match import CODE_LENGTH, new_code
from games.names import MAX_NAME
from games.services.options import Options


class Attendance(models.TextChoices):
    IN = "in"
    LEFT = "left"
    REMOVED = "removed"


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def of(self, user_id: int) -> Self:
        """Those that this user hosts or has entered, newest first."""
        entered = Entrant.objects.filter(user=user_id).values("tournament")
        return self.filter(Q(host=user_id) | Q(pk__in=entered)).order_by("-pk")

    def awaiting(self, user_id: int) -> Self:
        """A club night that was never started is not worth a month on the home page."""
        entered = Entrant.objects.filter(user=user_id, attendance=Attendance.IN)
        own = Q(pk__in=entered.values("tournament")) | Q(host=user_id, round__gt=0)
        is_fresh = Q(format__in=PLANNED) | Q(created_at__gte=timezone.now() - timedelta(days=1))
        return self.filter(own, is_fresh, finished=False).order_by("-pk")

    def public(self) -> Self:
        """The fullest first."""
        players = Count("entrants", filter=Q(entrants__attendance=Attendance.IN))
        on = self.filter(finished=False, listed=True, ends_at=None)
        return on.annotate(players=players).order_by("-players", "-pk")


class Tournament(models.Model):
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    title = models.CharField(max_length=MAX_TITLE, blank=True)
    host = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="hosted_tournaments"
    )
    format = models.CharField(max_length=12, help_text="A key of `FORMATS`.")
    group = models.ForeignKey(
        Group,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="tournaments",
        help_text="Only its members see the tournament, and all its organisers are hosts.",
    )
    listed = models.BooleanField(default=False, help_text="Shown in the lobby, with its boards.")
    match_options = models.JSONField(default=dict, blank=True, help_text="But for `listed`.")
    rounds = models.PositiveSmallIntegerField(default=0, help_text="At most.")
    cycles = models.PositiveSmallIntegerField(default=1, help_text="Of a round robin.")
    minutes = models.PositiveSmallIntegerField(default=0, help_text="Of a club night.")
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

    objects = TournamentQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index("format", name="tournament_unfinished", condition=Q(finished=False))
        ]

    def __str__(self) -> str:
        return self.title or str(self.rules.words.untitled)

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.code])

    def get_host_url(self) -> str:
        return reverse("tournament-host", args=[self.code])

    @property
    def rules(self) -> Format:
        return FORMATS[self.format]

    @property
    def options(self) -> Options:
        """For each of its matches."""
        return Options(**self.match_options, listed=self.listed)

    @options.setter
    def options(self, options: Options) -> None:
        self.match_options = options.columns()
        self.listed = self.match_options.pop("listed")

    @property
    def topic(self) -> str:
        return topic_of(self.pk)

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


def topic_of(tournament_id: int) -> str:
    return f"tournament:{tournament_id}"


class EntrantQuerySet(models.QuerySet["Entrant"]):
    def attending(self) -> Self:
        """Those who can be given a board."""
        return self.filter(attendance=Attendance.IN, user__is_active=True)

    def not_removed(self) -> Self:
        return self.exclude(attendance=Attendance.REMOVED)

    def holding_a_place(self) -> Self:
        """Whoever left before the start gave theirs up."""
        return self.not_removed().exclude(attendance=Attendance.LEFT, seed=None)


class Entrant(models.Model):
    """A player in one tournament, under the name they have there."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="entries")
    name = models.CharField(max_length=MAX_NAME, blank=True)
    attendance = models.CharField(max_length=10, choices=Attendance, default=Attendance.IN)
    by_api = models.BooleanField(default=False, help_text="With no page, they count as present.")
    seed = models.PositiveSmallIntegerField(null=True, blank=True, help_text="From 1.")
    place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="On the podium.")

    objects = EntrantQuerySet.as_manager()
    known_as = ""  # in a group, which keeps its names itself; see `entrants_of`

    class Meta:
        constraints = [models.UniqueConstraint("tournament", "user", name="one_entry_each")]

    def __str__(self) -> str:
        return self.known_as or self.name or str(_("Former player"))


class PairingQuerySet(models.QuerySet["Pairing"]):
    def of(self, entrant: Entrant) -> Self:
        return self.filter(Q(first=entrant) | Q(second=entrant)).order_by("pk")

    def unopened(self) -> Self:
        return self.filter(match=None, unplayed=False)

    def in_play(self) -> Self:
        return self.filter(match__status=Status.PLAYING)

    def untouched(self) -> Self:
        """The clock may have drawn, but neither player has."""
        drawn = Line.objects.filter(round__match=OuterRef("match"), automatic=False)
        return self.in_play().filter(~Exists(drawn))


class Pairing(models.Model):
    """`first` has seat 0. Pairings are stored together, then their matches one by one."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings")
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

    objects = PairingQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "round", side, name=f"once_{side}_in_a_round", condition=Q(round__gt=0)
            )
            for side in ("first", "second")
        ]

    def __str__(self) -> str:
        return f"{self.first} v {self.second}"
