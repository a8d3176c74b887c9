"""This browser's subscription. It lasts as long as its session, and follows that to a new key."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from games.features.notifications import keys, services
from games.features.notifications.models import PushSubscription
from games.web.visitors import known_user

View = Callable[[HttpRequest], HttpResponse]

# It names the subscription where the session's key cannot.
COOKIE = "push"
# In the session. It outlasts an address that the push service has withdrawn.
WANTED = "wants_push"
NOT_WHEN_SHARED = _("Notifications cannot be turned on at a shared computer.")


def session_key(request: HttpRequest) -> str:
    """Signing in can leave a session without one until it is saved."""
    if request.session.session_key is None:
        request.session.save()
    return str(request.session.session_key)


def remember(request: HttpRequest, response: HttpResponse, subscription: PushSubscription) -> None:
    request.session[WANTED] = True
    response.set_signed_cookie(
        COOKIE,
        str(subscription.pk),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def forget(request: HttpRequest) -> None:
    request.session.pop(WANTED, None)
    services.end_with(request.session.session_key)


def wants_push(request: HttpRequest) -> bool:
    is_own = request.user.is_authenticated and not is_shared(request.session)
    return is_own and WANTED in request.session


def own_subscription(request: HttpRequest) -> PushSubscription | None:
    own = _of_visitor(request).filter(session_key=request.session.session_key)
    return own.order_by("created_at").last()


def switch_context(request: HttpRequest) -> dict[str, Any]:
    if is_shared(request.session):
        return {"no_push": NOT_WHEN_SHARED}
    subscription = own_subscription(request)
    endpoint = subscription.endpoint if subscription else ""
    return {"push_key": keys.public_text(), "endpoint": endpoint}


def middleware(get_response: View) -> View:
    def with_subscription(request: HttpRequest) -> HttpResponse:
        before = request.session.session_key if known_user(request) else None
        if before and COOKIE in request.COOKIES and WANTED not in request.session:
            _take(request, list(_of_visitor(request).filter(_in_cookie(request), session_key="")))
        response = get_response(request)
        if request.session.session_key != before:
            _follow(request, before)
        return response

    return with_subscription


def _follow(request: HttpRequest, before: str | None) -> None:
    """Someone signed up, in or out, or changed their password. Only the same person keeps push."""
    if not (before or COOKIE in request.COOKIES):
        return
    # After two taps on one button, it is with a session whose key never reached the browser.
    known = _of_visitor(request).filter(Q(session_key=before) | _in_cookie(request))
    _take(request, [it for it in known if it.session_key == before or is_signed_in(it)])
    services.end_with(before)


def _take(request: HttpRequest, subscriptions: list[PushSubscription]) -> None:
    for subscription in subscriptions:
        services.tie(subscription, session_key(request))
        request.session[WANTED] = True


def _of_visitor(request: HttpRequest) -> QuerySet[PushSubscription]:
    user = known_user(request)
    if user is None or is_shared(request.session):
        return PushSubscription.objects.none()
    return PushSubscription.objects.filter(user=user)


def _in_cookie(request: HttpRequest) -> Q:
    return Q(pk=request.get_signed_cookie(COOKIE, None))


def is_shared(session: SessionBase) -> bool:
    """Closing the browser ends such a session, and nothing tells the site."""
    return session.get_expire_at_browser_close()


def is_signed_in(subscription: PushSubscription) -> bool:
    """Whether a request from that browser would still be its owner's."""
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(subscription.session_key)
    return auth.get_user(request).pk == subscription.user_id and not is_shared(request.session)
