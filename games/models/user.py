from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.names import MAX_NAME, name_key, validate_username
from games.rules.rating import Rating

NAME_TAKEN = _("That name is taken. Letter case makes no difference.")


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(name_key=name_key(username or ""))

    def accounts(self) -> models.QuerySet["User"]:
        """Those who signed up and are not banned."""
        return self.filter(is_guest=False, is_active=True)

    def named(self, name: str) -> "User | None":
        return None if "\0" in name else self.accounts().filter(name_key=name_key(name)).first()


class User(auth.AbstractUser):
    """An account, or a guest: a user with a display name and no password."""

    username = models.CharField(
        _("name"),
        max_length=MAX_NAME,
        unique=True,
        validators=[validate_username],
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = models.CharField(max_length=255, unique=True, editable=False)
    first_name = last_name = None  # type: ignore[assignment]
    display_name = models.CharField(max_length=MAX_NAME, blank=True)
    is_guest = models.BooleanField(default=False)
    is_bot = models.BooleanField(default=False)
    email_on_turn = models.BooleanField(default=False)
    rating = models.FloatField(default=Rating().value)
    deviation = models.FloatField(default=Rating().deviation)
    volatility = models.FloatField(default=Rating().volatility)
    rated_opponents = models.PositiveIntegerField(default=0)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        indexes = [
            models.Index(
                "is_bot",
                models.F("rating").desc(),
                name="rating_table",
                condition=models.Q(rated_opponents__gte=3),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.username)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username]) if self.has_profile else ""

    def clean(self) -> None:
        super().clean()
        if User.objects.filter(name_key=name_key(self.username)).exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})

    def get_full_name(self) -> str:
        return self.name

    get_short_name = get_full_name

    @property
    def name(self) -> str:
        return self.display_name if self.is_guest else self.username

    @property
    def has_profile(self) -> bool:
        return self.is_active and not self.is_guest

    @property
    def glicko(self) -> Rating:
        return Rating(self.rating, self.deviation, self.volatility)


class Token(models.Model):
    """An API token. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=60, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label


class Block(models.Model):
    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [models.UniqueConstraint("blocker", "blocked", name="one_block")]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"
