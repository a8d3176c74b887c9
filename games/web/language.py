"""The picker. A choice is kept in a cookie, which sockets read too, and with the player."""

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


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        raise refusals.Malformed
    if user := known_user(request):
        accounts.choose_language(user, language)
    return _with_cookie(redirect(next_url(request)), language)


def middleware(get_response: View) -> View:
    def in_players_language(request: HttpRequest) -> HttpResponse:
        user, name = known_user(request), settings.LANGUAGE_COOKIE_NAME
        in_cookie, offered = request.COOKIES.get(name), dict(settings.LANGUAGES)
        if user and not user.chose_language and in_cookie and in_cookie in offered:
            accounts.choose_language(user, in_cookie)  # chosen before they signed in
        if not (user and user.chose_language and user.language in offered):
            return get_response(request)
        translation.activate(user.language)
        response = get_response(request)
        is_known = in_cookie == user.language or name in response.cookies
        return response if is_known else _with_cookie(response, user.language)

    return in_players_language


def _with_cookie(response: HttpResponse, language: str) -> HttpResponse:
    age, secure = settings.LANGUAGE_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, language, age, secure=secure, samesite="Lax")
    return response
