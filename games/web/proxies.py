"""Naming the mistake when a proxy or a tunnel stands in front of the site."""

import logging

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils.deprecation import MiddlewareMixin

from games.runtime.trouble import complain

logger = logging.getLogger(__name__)

# These are for the operator, in the log as on the page, so they are not translated.
NO_PUBLIC_URL = (
    "This site has not been told its public address: its operator must set PUBLIC_URL to the"
    " address in the browser, such as https://dots.example.org."
)
OTHER_PUBLIC_URL = (
    "This site's PUBLIC_URL is {}: open that address, or have its operator correct PUBLIC_URL."
)
NO_PROTOCOL = (
    "The proxy in front of this site does not say that it was reached by HTTPS: its operator must"
    " have it send the X-Forwarded-Proto header."
)
NO_REFERRER = (
    "The browser did not say which site this form came from, as when a proxy adds"
    " Referrer-Policy: no-referrer: the operator must remove that header, or make it same-origin."
)


class ProxyMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            request.get_host()
        except DisallowedHost:
            return _refuse(_wrong_address())
        is_proxied = "X-Forwarded-For" in request.headers and request.path != "/healthz"
        if settings.SECURE_SSL_REDIRECT and is_proxied and not _protocol(request):
            return _refuse(NO_PROTOCOL)  # otherwise it would redirect in a circle
        return None


def why_form_failed(request: HttpRequest, reason: str) -> str | None:
    """The mistake behind a failed CSRF check, if it is the operator's. It is logged."""
    if request.headers.get("Origin") == "null" or "no Referer" in reason:
        mistake = NO_REFERRER
    elif reason.startswith(("Origin checking failed", "Referer checking failed")):
        mistake = _wrong_address()
    else:
        return None
    if request.headers.get("Sec-Fetch-Site") == "cross-site":  # a forgery, rightly refused
        return None
    complain(logger, mistake)
    return mistake


def _wrong_address() -> str:
    return OTHER_PUBLIC_URL.format(settings.PUBLIC_URL) if settings.PUBLIC_URL else NO_PUBLIC_URL


def _protocol(request: HttpRequest) -> str:
    return "https" if request.is_secure() else request.headers.get("X-Forwarded-Proto", "")


def _refuse(mistake: str) -> HttpResponse:
    complain(logger, mistake)
    return HttpResponseBadRequest(f"{mistake}\n", content_type="text/plain; charset=utf-8")
