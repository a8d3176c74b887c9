"""Who is asking."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.middleware import HtmxDetails

from games.models import Round, User
from games.queries import history
from games.queries.sight import look_up
from games.queries.state import MatchState
from games.runtime.addresses import address_of, is_from_this_machine, is_loopback
from games.services import guests

View = Callable[..., HttpResponseBase]


def from_htmx(request: HttpRequest) -> bool:
    """`request.htmx`, also for an error raised before the middleware has set it."""
    return bool(HtmxDetails(request))


def known_user(request: HttpRequest) -> User | None:
    """The account or guest, if the visitor is either yet."""
    return request.user if isinstance(request.user, User) else None


def player(request: HttpRequest) -> User:
    """The visitor, made a guest if need be. Only for a POST: a GET creates nobody."""
    if user := known_user(request):
        return user
    guest = guests.create_guest(address_of(request))
    # Signing in makes a new CSRF secret, which would fail a second tap and every other open tab.
    # A new guest has nothing that whoever knew the old secret could take.
    secret = request.META.get("CSRF_COOKIE")
    login(request, guest)
    if secret:
        request.META["CSRF_COOKIE"] = secret
    return guest


def account_required(view: View) -> View:
    """Like `login_required`, but a guest does not count."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        user = known_user(request)
        if user is None or user.is_guest:
            return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
        return view(request, *args, **kwargs)

    return guarded


def visible_match(request: HttpRequest, code: str) -> MatchState:
    """Whoever has a match's code may see it, unless it is a pupil's. Wrong guesses are limited."""
    return look_up(code, address_of(request), request.user.pk)


def match_with_rounds(request: HttpRequest, code: str) -> tuple[MatchState, list[Round]]:
    pk = visible_match(request, code).match.pk
    return history.states([pk])[pk]


def next_url(request: HttpRequest) -> str:
    """Where a form asked to go afterwards, if that is on this site."""
    asked = request.POST.get("next") or request.GET.get("next", "")
    is_ours = asked.startswith("/") and url_has_allowed_host_and_scheme(asked, None)
    return asked if is_ours and asked.isprintable() else "/"


def came_from(request: HttpRequest) -> str:
    """The page of this site that sent a form, or else home."""
    origin = request.build_absolute_uri("/")
    referrer = request.headers.get("Referer", "")
    return "/" + referrer.removeprefix(origin) if referrer.startswith(origin) else "/"


def shareable_url(request: HttpRequest, path: str) -> str:
    """An address that works on another device, even if the host browses at localhost."""
    own = request.build_absolute_uri(path)
    better = (
        is_loopback(own) and is_from_this_machine(request) and not is_loopback(settings.SITE_URL)
    )
    return settings.SITE_URL + path if settings.PUBLIC_URL or better else own
