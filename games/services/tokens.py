"""API tokens. They are long and random, so a fast hash is enough."""

import hashlib
import secrets

from django.db.models import QuerySet
from django.utils.translation import gettext

from games.models import Token, User
from games.models.prepared import Select
from games.services.locking import writing
from games.services.sign_outs import recheck_sockets

MAX_TOKENS = 100
_OWNER = Select(
    "{u} JOIN {t} ON t.user_id = u.id WHERE t.digest = %s AND u.is_active", u=User, t=Token
)


class RevokedWithPassword:
    """Listed as a password validator, since Django tells those of a change wherever it is made."""

    def validate(self, password: str, user: User | None = None) -> None:
        pass

    def get_help_text(self) -> str:
        return gettext("A new password signs out your other devices and revokes your API tokens.")

    def password_changed(self, password: str, user: User) -> None:
        with writing():
            user.tokens.all().delete()
            recheck_sockets(user)


def issue(user: User, label: str = "", secret: str = "") -> str:
    """The secret, which cannot be read back later. Past the limit, the oldest token goes."""
    secret = secret or f"dx_{secrets.token_urlsafe(32)}"
    with writing():
        Token.objects.get_or_create(user=user, digest=_digest(secret), defaults={"label": label})
        surplus = user.tokens.order_by("-pk").values_list("pk", flat=True)[MAX_TOKENS:]
        _delete(user, user.tokens.filter(pk__in=list(surplus)))
    return secret


def revoke(user: User, token_id: int) -> None:
    with writing():
        _delete(user, user.tokens.filter(pk=token_id))


def owner(authorization: str) -> User | None:
    """The user whose token this Authorization header carries."""
    scheme, _, secret = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        return None
    user: User | None = _OWNER.first(_digest(secret.strip()))[0]
    return user


def _delete(user: User, tokens: QuerySet[Token]) -> None:
    """Sockets and streams that were opened with one of these close."""
    deleted, _kinds = tokens.delete()
    if deleted:
        recheck_sockets(user)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
