"""Dates and days follow the viewer's time zone, which `static/js/time-zone.js` reports."""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

COOKIE = "zone"

_known = cache(available_timezones)

View = Callable[[HttpRequest], HttpResponse]


def middleware(get_response: View) -> View:
    def in_viewers_zone(request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get(COOKIE, "")
        with timezone.override(zone if zone and zone in _known() else None):
            return get_response(request)

    return in_viewers_zone
