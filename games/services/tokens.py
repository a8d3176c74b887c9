"""API tokens. They are long and random, so a fast hash is enough."""

import hashlib
import secrets

from django.db.models import QuerySet

from games.models import Token, User
from games.models.prepared import Select
from games.services.accounts import recheck_sockets
from games.services.locking import writing

MAX_TOKENS = 100
_OWNER = Select(
    "{u} JOIN {t} ON t.user_id = u.id WHERE t.digest = %s AND u.is_active", u=User, t=Token
)


def issue(user: User, label: str = "") -> str:
    """The secret, which cannot be read back later. Past the limit, the oldest token goes."""
    secret = f"dx_{secrets.token_urlsafe(32)}"
    with writing():
        Token.objects.create(user=user, digest=_digest(secret), label=label)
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
