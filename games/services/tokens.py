"""API tokens. They are long and random, so a fast hash is enough."""

import hashlib
import secrets

from games.models import Token, User
from games.services.locking import writing

MAX_TOKENS = 100


def issue(user: User, label: str = "") -> str:
    """The secret, which cannot be read back later. Past the limit, the oldest token goes."""
    secret = f"dx_{secrets.token_urlsafe(32)}"
    with writing():
        Token.objects.create(user=user, digest=_digest(secret), label=label)
        surplus = user.tokens.order_by("-pk").values_list("pk", flat=True)[MAX_TOKENS:]
        Token.objects.filter(pk__in=list(surplus)).delete()
    return secret


def owner(authorization: str) -> User | None:
    """The user whose token this Authorization header carries."""
    scheme, _, secret = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        return None
    return User.objects.filter(tokens__digest=_digest(secret.strip()), is_active=True).first()


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
