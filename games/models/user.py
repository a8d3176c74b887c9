from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from games.models.changes import SavesChanges
from games.names import MAX_NAME, name_key, validate_username
from games.names.looks import MAX_KEY, look_key
from games.rules.rating import PROVISIONAL_DEVIATION, Rating

NAME_TAKEN = _("That name is taken. Letter case makes no difference.")
# With its number in the SQL: SQLite matches no index to an expression that has a parameter.
IS_PROVISIONAL = models.Func(
    "deviation",
    template=f"(%(expressions)s >= {PROVISIONAL_DEVIATION})",
    output_field=models.BooleanField(),
)


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(name_key=name_key(username or ""))

    def accounts(self) -> models.QuerySet["User"]:
        """Those who signed up and are not banned. Nobody private is among them."""
        return self.filter(is_guest=False, is_active=True, is_private=False)

    def named(self, name: str) -> "User | None":
        return None if "\0" in name else self.accounts().filter(name_key=name_key(name)).first()


class User(SavesChanges, auth.AbstractUser):
    """An account, or a guest: a user with a display name and no password."""

    username = models.CharField(
        _("name"),
        max_length=MAX_NAME,
        unique=True,
        validators=[validate_username],
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = models.CharField(max_length=255, unique=True, editable=False)
    name_look = models.CharField(max_length=MAX_KEY, db_index=True, editable=False, default="")
    first_name = last_name = None  # type: ignore[assignment]
    display_name = models.CharField(max_length=MAX_NAME, blank=True)
    is_guest = models.BooleanField(default=False)
    is_bot = models.BooleanField(default=False)
    is_private = models.BooleanField(
        default=False, help_text="In no public list, and found only by those who know them."
    )
    bot_plays = models.CharField(
        max_length=60, blank=True, help_text="What a bot has said that it plays, beyond the basics."
    )
    refuses_guests = models.BooleanField(default=False, help_text="Their challenges, that is.")
    hides_online = models.BooleanField(default=False)
    email_on_turn = models.BooleanField(default=False)
    language = models.CharField(max_length=20, blank=True, help_text="For what is sent to them.")
    chose_language = models.BooleanField(default=False, help_text="So it overrides the browser's.")
    sign_outs = models.PositiveIntegerField(default=0, help_text="Each ends all their sessions.")
    rating = models.FloatField(default=Rating().value)
    deviation = models.FloatField(default=Rating().deviation)
    volatility = models.FloatField(default=Rating().volatility)
    rated_opponents = models.PositiveIntegerField(default=0)
    rated_at = models.DateTimeField(null=True, blank=True, help_text="When the deviation was set.")
    provisional_at = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="When absence makes it provisional."
    )

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        indexes = [
            models.Index(
                "is_bot",
                IS_PROVISIONAL,
                models.F("rating").desc(),
                name="rating_table",
                condition=models.Q(rated_opponents__gte=3),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.username)
        self.name_look = "" if self.is_guest else look_key(self.username)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username]) if self.has_profile else ""

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        signed: str = super()._get_session_auth_hash(secret)  # type: ignore[misc]
        if not self.sign_outs:
            return signed
        return salted_hmac(str(self.sign_outs), signed, secret, algorithm="sha256").hexdigest()

    def clean(self) -> None:
        if len(self.username) > MAX_NAME:  # refused already, and too long to normalise
            return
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
    def is_public(self) -> bool:
        return self.has_profile and not self.is_private

    @property
    def glicko(self) -> Rating:
        """As it stands now: less certain for each week since the last rated match."""
        rating = Rating(self.rating, self.deviation, self.volatility)
        return rating.after_absence(timezone.now() - self.rated_at) if self.rated_at else rating


class Token(models.Model):
    """An API token. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=60, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    follows_guest = keeps_guest = False

    def __str__(self) -> str:
        return self.label


class Block(models.Model):
    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [models.UniqueConstraint("blocker", "blocked", name="one_block")]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"


class RemovedName(models.Model):
    """A name that staff took away. Nobody may take it, or its likeness, again."""

    name = models.CharField(max_length=MAX_NAME)
    look = models.CharField(max_length=MAX_KEY, db_index=True, editable=False)

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.look = look_key(self.name)
        super().save(*args, **kwargs)


class Renaming(models.Model):
    """Staff changed this player's name. Until the player has read that, the old one signs in."""

    user = models.ForeignKey(User, models.CASCADE, related_name="renamings")
    old_key = models.TextField(db_index=True)

    follows_guest = keeps_guest = False

    def __str__(self) -> str:
        return f"{self.old_key} is now {self.user}"
