from django.db import models

from games.models.match import Match
from games.models.user import User


class Call(models.Model):
    """Someone who is wanted at a waiting table for three or four, until they sit down."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="calls", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="calls")
    declined = models.BooleanField(default=False)

    keeps_guest = False

    class Meta:
        constraints = [models.UniqueConstraint("match", "user", name="one_call_each")]

    def __str__(self) -> str:
        return f"{self.user} to {self.match}"
