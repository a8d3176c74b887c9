"""Which subscription is this browser's: a signed cookie says."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.features.notifications import services
from games.models import PushSubscription

COOKIE = "push"


def remember(response: HttpResponse, subscription: PushSubscription) -> None:
    response.set_signed_cookie(
        COOKIE,
        str(subscription.pk),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def own_subscription(request: HttpRequest) -> PushSubscription | None:
    known = request.get_signed_cookie(COOKIE, None)
    return (
        PushSubscription.objects.filter(pk=known, user=request.user.pk).first() if known else None
    )


def forget(request: HttpRequest, **signal: Any) -> None:
    """Also on signing out: the next person at this browser should hear nothing."""
    if subscription := own_subscription(request):
        services.unsubscribe(subscription.pk)
