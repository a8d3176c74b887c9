from django.conf import settings
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse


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
