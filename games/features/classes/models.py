import re

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.features.groups.models import MAX_TITLE, Group, Member
from games.models import User
from games.models.classes import new_secret
from games.models.match import CODE, CODE_LENGTH

SECRET_LENGTH = 2 * CODE_LENGTH
SECRET = re.compile(f"({CODE.pattern}){{1,2}}")  # a card's, or a code to join with


class Classroom(Group):
    """A group whose organisers are its teachers."""

    pupil_code = models.CharField(
        max_length=CODE_LENGTH, blank=True, db_index=True, help_text="Lets an account join."
    )
    teacher_code = models.CharField(
        max_length=SECRET_LENGTH, blank=True, db_index=True, help_text="Lets one more teacher in."
    )
    plays_anyone = models.BooleanField(
        default=False, help_text="The accounts that it made may play outside it."
    )


class Card(models.Model):
    """Signs a pupil in, until they have a password. The teacher must be able to print it again."""

    user = models.OneToOneField(User, models.CASCADE, related_name="card")
    member = models.OneToOneField(
        Member,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="card",
        help_text="Their place in the class that made the account.",
    )
    secret = models.CharField(max_length=SECRET_LENGTH, unique=True, default=new_secret)
    released = models.BooleanField(
        default=False, help_text="The account is the pupil's to claim, and outlives the class."
    )

    def __str__(self) -> str:
        return f"card of {self.user}"

    def get_absolute_url(self) -> str:
        return reverse("card", args=[self.secret])


class Homework(models.Model):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="homework")
    title = models.CharField(max_length=MAX_TITLE)
    set_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("homework", args=[self.classroom.code, self.pk])

    @property
    def is_overdue(self) -> bool:
        return self.due_at < timezone.now()


class TaskKind(models.TextChoices):
    LESSON = "lesson"
    PUZZLE = "puzzle"
    LEVEL = "level"


class Task(models.Model):
    homework = models.ForeignKey(Homework, models.CASCADE, related_name="tasks")
    kind = models.CharField(max_length=10, choices=TaskKind)
    key = models.CharField(max_length=90, help_text="A position's, as in `Solved`, or a level's.")

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class Try(models.Model):
    """A pupil's answer to a lesson or a puzzle that was set. With no lines, they asked for it."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="tries")
    member = models.ForeignKey(Member, models.CASCADE, related_name="tries")
    lines = models.TextField(blank=True, help_text="Line numbers in order, with spaces between.")
    is_right = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "tries"

    def __str__(self) -> str:
        return f"{self.member} at {self.task}"
