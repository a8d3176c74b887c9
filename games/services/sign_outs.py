"""Ending a user's sessions, and the sockets that they hold."""

import hashlib

from django.db.models import F

from games.models import User
from games.runtime import events


def sign_out_everywhere(user: User) -> None:
    """Call it in a transaction."""
    User.objects.filter(pk=user.pk).update(sign_outs=F("sign_outs") + 1)
    user.refresh_from_db(fields=["sign_outs"])
    user.tokens.all().delete()
    recheck_sockets(user)


def recheck_sockets(user: User) -> None:
    """Have this user's sockets prove again who they are. Those that cannot are closed."""
    events.publish(events.user_topic(user.pk), {"type": "recheck"})


def close_session_sockets(user: User, session_key: str) -> None:
    event = {"type": "signed_out", "session": session_digest(session_key)}
    events.publish(events.user_topic(user.pk), event)


def session_digest(session_key: str) -> str:
    return hashlib.sha256(session_key.encode()).hexdigest()
