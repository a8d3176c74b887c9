from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models import User
from games.models.match import CODE_LENGTH, new_code

MAX_TITLE = 60
MAX_MEMBER_NAME = 80


class Group(models.Model):
    """To anyone who is not a member, it does not exist."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    title = models.CharField(max_length=MAX_TITLE)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("class", args=[self.code])


class MemberQuerySet(models.QuerySet["Member"]):
    def organisers(self) -> Self:
        return self.filter(is_organiser=True)

    def players(self) -> Self:
        return self.filter(is_organiser=False)


class Member(models.Model):
    """The name may be a real one. It is kept here, and nowhere else."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    name = models.CharField(max_length=MAX_MEMBER_NAME)
    is_organiser = models.BooleanField(default=False)
    namesake = models.PositiveSmallIntegerField(default=1, help_text="Which of that name it is.")

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("group", "user", name="one_place_in_a_group")]

    def __str__(self) -> str:
        return self.name if self.namesake == 1 else f"{self.name} ({self.namesake})"
