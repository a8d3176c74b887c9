"""The picker. A choice is kept in a cookie, which sockets read too, and with the player.

A second cookie says whose choice the first one is, so that it never passes to the next person.
"""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.views.decorators.http import require_POST

from games.runtime import refusals
from games.services import accounts
from games.web.visitors import known_user, next_url

View = Callable[[HttpRequest], HttpResponse]

CHOSEN_BY = "language_of"
# A visitor's choice is taken for that of an account which signs in within this many seconds.
VISITOR, SAME_VISIT_SECONDS = "visitor", 600


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        raise refusals.Malformed
    if user := known_user(request):
        accounts.choose_language(user, language)
    return _with_cookies(redirect(next_url(request)), language, user.pk if user else None)


def remember(request: HttpRequest) -> None:
    """Note the browser's language, for what is sent later. A cookie may be somebody else's."""
    if (user := known_user(request)) and settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
        accounts.remember_language(user)


def middleware(get_response: View) -> View:
    def in_players_language(request: HttpRequest) -> HttpResponse:
        user, name = known_user(request), settings.LANGUAGE_COOKIE_NAME
        owner, offered = request.COOKIES.get(CHOSEN_BY), dict(settings.LANGUAGES)
        is_left_over = owner not in (None, VISITOR, user and str(user.pk))
        if is_left_over:
            request.COOKIES.pop(name, None)
            translation.activate(translation.get_language_from_request(request))
        in_cookie = request.COOKIES.get(name, "")
        is_theirs = user and in_cookie in offered and (owner == VISITOR or user.is_guest)
        if user and is_theirs and not user.chose_language:
            accounts.choose_language(user, in_cookie)
        chosen = user.language if user and user.chose_language else ""
        if chosen in offered:
            translation.activate(chosen)
        response = get_response(request)
        if name in response.cookies:
            return response
        if user and chosen in offered and (in_cookie, owner) != (chosen, str(user.pk)):
            return _with_cookies(response, chosen, user.pk)
        if is_left_over:
            response.delete_cookie(name)
            response.delete_cookie(CHOSEN_BY)
        return response

    return in_players_language


def _with_cookies(response: HttpResponse, language: str, user_id: int | None) -> HttpResponse:
    age = settings.LANGUAGE_COOKIE_AGE
    for name, value, seconds in (
        (settings.LANGUAGE_COOKIE_NAME, language, age),
        (CHOSEN_BY, str(user_id or VISITOR), age if user_id else SAME_VISIT_SECONDS),
    ):
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(name, value, seconds, secure=secure, samesite="Lax")
    return response
