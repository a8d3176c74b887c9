"""A subscription lasts as long as the session that it names. Django says how long that is."""

from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

from games.models import PushSubscription


def is_shared(session: SessionBase) -> bool:
    """Closing the browser ends such a session, and nothing tells the site."""
    return session.get_expire_at_browser_close()


def is_signed_in(subscription: PushSubscription) -> bool:
    """Whether a request from that browser would still be its owner's."""
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(subscription.session_key)
    return auth.get_user(request).pk == subscription.user_id and not is_shared(request.session)
