"""Moving a guest to another device, by a link that works once and soon."""

from datetime import timedelta

from django.core import signing
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import User
from games.runtime import refusals
from games.services import sign_outs
from games.services.locking import writing

LIFETIME = timedelta(minutes=10)
_SALT = "seat handover"


def issue(guest: User, code: str) -> str:
    """A token for this guest, which leads on to the match with this code."""
    if not guest.is_guest:
        raise refusals.Forbidden(_("To play on another device, sign in there."))
    return signing.dumps([guest.pk, _last_arrival(guest), code], salt=_SALT)


def read(token: str) -> tuple[User, str]:
    """The guest and the match's code. Raises `NotFound` once the token is old or spent."""
    try:
        user_id, last_arrival, code = signing.loads(token, salt=_SALT, max_age=LIFETIME)
    except signing.BadSignature:
        raise _spent() from None
    guest = User.objects.filter(pk=user_id, is_guest=True, is_active=True).first()
    if guest is None or _last_arrival(guest) != last_arrival:
        raise _spent()
    return guest, code


def spend(guest: User) -> None:
    """End every token and session of a guest that `read` gave. Of two devices, one is refused."""
    with writing():
        unspent = User.objects.filter(pk=guest.pk, last_login=guest.last_login)
        if not unspent.update(last_login=timezone.now()):
            raise _spent()
        sign_outs.sign_out_everywhere(guest)


def _last_arrival(guest: User) -> float | None:
    return guest.last_login.timestamp() if guest.last_login else None


def _spent() -> refusals.Refusal:
    return refusals.NotFound(
        _("This link has been used, or is too old. Make another in the match’s Options.")
    )
