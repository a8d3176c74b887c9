from datetime import UTC, datetime

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.user import User


class Opponents(models.TextChoices):
    ALL = "all", _("All opponents")
    PEOPLE = "people", _("People")
    COMPUTER = "computer", _("Computer")


class Table(models.TextChoices):
    PEOPLE = "people", _("Players")
    BOTS = "bots", _("Bots")
    UNLISTED = "unlisted"


def table_of(user: User) -> Table:
    if not user.is_public:
        return Table.UNLISTED
    return Table.BOTS if user.is_bot else Table.PEOPLE


def periods(moment: datetime) -> dict[str, str]:
    """The keys of the three periods that hold this moment. Weeks start on Monday, UTC."""
    moment = moment.astimezone(UTC)
    return {"all": "all", "month": f"{moment:%Y-%m}", "week": f"{moment:%G-W%V}"}


class Standing(models.Model):
    """A user's running totals under one leaderboard filter."""

    user = models.ForeignKey(User, models.CASCADE, related_name="standings", db_index=False)
    opponents = models.CharField(max_length=10, choices=Opponents)
    period = models.CharField(max_length=10)
    table = models.CharField(max_length=10, choices=Table)
    points = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    played = models.PositiveIntegerField(default=0)
    boxes = models.PositiveIntegerField(default=0)

    follows_guest = False  # its totals are added to the account's

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "opponents", "period"], name="one_standing")
        ]
        indexes = [
            models.Index(fields=["table", "opponents", "period", "-points", "user"], name="ranking")
        ]

    def __str__(self) -> str:
        return f"{self.points} points ({self.opponents}, {self.period})"
