"""Who is at the other end of a socket."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any, Self
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils.translation import get_language_from_request

from games.runtime.addresses import client_address
from games.services import tokens


@dataclass(frozen=True, slots=True)
class Handshake:
    address: str
    language: str
    is_same_site: bool
    session_key: str
    authorization: str

    @classmethod
    def of(cls, scope: dict[str, Any]) -> Self:
        headers = {
            name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]
        }
        request = HttpRequest()
        request.COOKIES = parse_cookie(headers.get("cookie", ""))
        request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
        peer = (scope.get("client") or [""])[0]
        return cls(
            client_address(peer, headers.get("x-forwarded-for", "")),
            get_language_from_request(request),
            _is_same_site(headers.get("origin"), headers.get("host", "")),
            request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""),
            headers.get("authorization", ""),
        )

    def user_id(self) -> int | None:
        """Reads the database."""
        if self.authorization.lower().startswith("bearer"):
            user = tokens.owner(self.authorization)
            return user.pk if user else None
        request = HttpRequest()
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(self.session_key)
        return auth.get_user(request).pk


def _is_same_site(origin: str | None, host: str) -> bool:
    """Browsers always send an origin. Programs, which hold nobody else's cookies, need not."""
    if origin is None or (settings.PUBLIC_URL and origin == settings.PUBLIC_URL):
        return True
    try:
        same = urlsplit(origin).netloc.lower() == host.lower()
    except ValueError:
        return False
    return same and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
