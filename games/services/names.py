"""The one check for every new name: an account's, a guest's, an entrant's, or a title."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _

from games.labels import LEVEL_NAMES
from games.models import RemovedName, User
from games.models.user import NAME_TAKEN
from games.names import MAX_NAME, looks, name_key, tidy_name, validate_username
from games.names.offensive import is_offensive
from games.names.reserved import is_reserved
from games.names.text import MAX_TYPED
from games.runtime.refusals import Malformed


def checked(typed: str, user: User | None = None, accounts: bool = True) -> str:
    """The tidied name for a user to go by. Raises `Malformed`, with the reason.

    Whoever has a name keeps it. Without `accounts`, it may be like an account's.
    """
    name = tidy_name(typed)
    if len(typed) > MAX_TYPED or not 1 <= len(name) <= MAX_NAME:
        raise Malformed(_("A name has 1 to %d characters.") % MAX_NAME)
    if user and name == user.name:
        return name
    _check_text(name)
    if accounts and _account_like(name, user):
        raise Malformed(_("That name belongs to an account. Sign in, or pick another."))
    return name


def checked_title(typed: str, max_length: int) -> str:
    """The tidied title, which may be empty. Raises `Malformed`."""
    title = tidy_name(typed)
    if len(typed) > MAX_TYPED or len(title) > max_length:
        raise Malformed(_("A title has at most %d characters.") % max_length)
    if title:
        _check_text(title)
    return title


def check_username(name: str, user: User | None = None) -> None:
    """For a new account, or a new name for `user`. Raises `Malformed`."""
    if not 1 <= len(name) <= MAX_NAME:
        raise Malformed(_("A name has 1 to %d characters.") % MAX_NAME)
    try:
        validate_username(name)
    except ValidationError as error:
        raise Malformed(error.messages[0]) from None
    _check_text(name)
    require_untaken(name, user)


def require_untaken(name: str, user: User | None = None) -> None:
    if other := _account_like(name, user):
        same = other.name_key == name_key(name)
        raise Malformed(NAME_TAKEN if same else _("That name looks too much like an account’s."))


def is_free(username: str) -> bool:
    try:
        check_username(username)
    except Malformed:
        return False
    return True


def signing_in_as(typed: str) -> str:
    """The account's name, for someone who does not know yet that staff have changed it."""
    key = name_key(typed)
    renamed = User.objects.filter(renamings__old_key=key, is_guest=False).order_by("renamings")
    if (user := renamed.last()) and not User.objects.filter(name_key=key).exists():
        return user.username
    return typed


def _check_text(name: str) -> None:
    if looks.shows_nothing(name):
        raise Malformed(_("That name shows nothing. Use some letters."))
    if looks.piles_marks(name):
        raise Malformed(_("That name piles too many marks on one letter."))
    if is_reserved(name, _site_names()):
        raise Malformed(_("That name could pass for the site, its staff or the computer."))
    if is_offensive(name, settings.BLOCKED_WORDS):
        raise Malformed(_("That name would offend people. Pick another."))
    removed = RemovedName.objects.filter(look=looks.look_key(name)).values_list("name", flat=True)
    if any(looks.look_alike(name, other) for other in removed):
        raise Malformed(_("The site’s staff have removed that name. Pick another."))


def _account_like(name: str, user: User | None) -> User | None:
    others = User.objects.exclude(pk=user.pk) if user else User.objects.all()
    if same := others.filter(name_key=name_key(name)).first():
        return same
    near = others.filter(name_look=looks.look_key(name))
    return next((other for other in near if looks.look_alike(name, other.username)), None)


def _site_names() -> set[str]:
    """In every language, since each reader sees them in their own."""
    found = {settings.SITE_NAME}
    for language, _label in settings.LANGUAGES:
        with translation.override(language):
            found |= {_("Former player"), _("Computer"), *map(str, LEVEL_NAMES.values())}
    return found
