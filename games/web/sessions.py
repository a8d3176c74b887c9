"""How long a browser stays signed in. This module is the session engine."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.http import HttpRequest, HttpResponse

SHARED = "shared"
SHARED_FOR = timedelta(hours=12)


def set_shared(request: HttpRequest, is_shared: bool) -> None:
    """On a shared computer, a session ends with the browser or after `SHARED_FOR`."""
    request.session[SHARED] = is_shared
    request.session.set_expiry(SHARED_FOR if is_shared else None)


class SessionStore(db.SessionStore):
    def get_expire_at_browser_close(self) -> bool:
        """Django's own session has a date or ends with the browser, and never both."""
        return self.get(SHARED) or super().get_expire_at_browser_close()


class SessionMiddleware(middleware.SessionMiddleware):
    """Only a form, such as Sign out, deletes the cookie.

    Django deletes it whenever it names no session. But while someone signs in, another tab's
    request can still carry the old cookie, and the answer to it would delete the new one.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        cookie = response.cookies.get(settings.SESSION_COOKIE_NAME)
        if cookie is not None and not cookie.value and request.method != "POST":
            del response.cookies[settings.SESSION_COOKIE_NAME]
        return response
