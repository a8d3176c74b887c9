"""What every request and every page is given."""

from collections.abc import Callable
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.models import User
from games.web.visitors import from_htmx

COOKIE = "zone"

_known = cache(available_timezones)

View = Callable[[HttpRequest], HttpResponse]


def time_zone(get_response: View) -> View:
    def in_viewers_zone(request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get(COOKIE, "")
        with timezone.override(zone if zone and zone in _known() else None):
            return get_response(request)

    return in_viewers_zone


class BanNoticeMiddleware(MiddlewareMixin):
    """Tells a player why they are no longer signed in, on the first page that they open."""

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        if request.method != "GET" or from_htmx(request) or not request.path.endswith("/"):
            return
        user_id = request.session.get(SESSION_KEY)
        if user_id and request.user.is_anonymous:
            if User.objects.filter(pk=user_id, is_active=False).exists():
                messages.error(request, _("The site’s staff have banned you, and signed you out."))
            request.session.flush()


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "signup_open": settings.SIGNUP_OPEN,
        "mail_enabled": settings.MAIL_ENABLED,
        "languages": settings.LANGUAGES,  # Django's own tag would translate their names
    }
