"""API tokens. They are long and random, so a fast hash is enough."""

import hashlib
import secrets

from django.db.models import QuerySet

from games.models import Token, User
from games.services.accounts import recheck_sockets
from games.services.locking import writing

MAX_TOKENS = 100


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
    return User.objects.filter(tokens__digest=_digest(secret.strip()), is_active=True).first()


def _delete(user: User, tokens: QuerySet[Token]) -> None:
    """Sockets and streams that were opened with one of these close."""
    deleted, _kinds = tokens.delete()
    if deleted:
        recheck_sockets(user)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
