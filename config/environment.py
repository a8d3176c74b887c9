"""Reading environment variables. A mistake is one sentence, which never quotes a secret."""

import math
import os
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from pydantic import AnyHttpUrl

STARTTLS_PORTS = (25, 587)


class SetupError(ImproperlyConfigured):
    """Names the cause and the cure."""


def text(name: str, default: str = "") -> str:
    """As it is written. To django-environ, a secret with a leading $ would name a variable."""
    return os.environ.get(name) or default


def flag(name: str, default: bool) -> bool:
    """django-environ would take a misspelt value for false."""
    value = text(name, str(default)).strip().lower()
    if value in environ.Env.BOOLEAN_TRUE_STRINGS:
        return True
    if value in ("false", "off", "n", "no", "0"):
        return False
    raise SetupError(f"{name} is neither true nor false: set it to one of them.")


def number(name: str, default: float) -> float:
    try:
        value = float(text(name, str(default)))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise SetupError(f"{name} is not a number from 0 up: set it to one, such as {default:g}.")
    return value


def words(name: str) -> list[str]:
    return [word.strip() for word in text(name).split(",") if word.strip()]


def public_url() -> str:
    """As a browser writes it in its Origin header."""
    if not (typed := text("PUBLIC_URL").strip().rstrip("/")):
        return ""
    try:
        url = AnyHttpUrl(typed)
        if url.path != "/" or url.query or url.fragment or url.username or url.password:
            raise ValueError
    except ValueError:
        raise SetupError("PUBLIC_URL looks like https://dots.example.org, with no path.") from None
    return str(url).rstrip("/?#")


def published_url() -> str:
    """Where a container's port is, from [host:]port as Docker takes it."""
    if not (typed := text("DOUBLECROSS_PUBLISHED_AT").strip()):
        return ""
    host, _, ports = typed.rpartition(":")
    port = ports.partition("-")[0] or "8000"  # given a range or none, Docker picks one
    if not port.isdecimal():
        raise SetupError("DOUBLECROSS_PUBLISHED_AT, or Compose's LISTEN, looks like 0.0.0.0:8000.")
    return f"http://{'127.0.0.1' if host in ('', '0.0.0.0', '[::]') else host}:{port}"


def database() -> dict[str, Any] | None:
    schemes = ("postgres", "postgresql", "psql", "pgsql", "sqlite")
    if not _url("DATABASE_URL", schemes, "postgres://user:password@host/name"):
        return None
    found: dict[str, Any] = environ.Env.db_url_config(text("DATABASE_URL"))
    if not found["NAME"] and "service" not in found.get("OPTIONS", {}):
        raise SetupError("DATABASE_URL names no database: add /name after the host.")
    return found


def postgres_connection_class() -> type:
    try:
        from config.postgres import SiteConnection
    except ImportError:
        raise SetupError(
            "PostgreSQL's driver cannot be loaded: install libpq (Debian's package is libpq5)."
        ) from None
    return SiteConnection


def redis_url() -> str:
    _url("REDIS_URL", ("redis", "rediss", "unix"), "redis://:password@host:6379/0")
    return text("REDIS_URL")


def mail() -> dict[str, Any]:
    """Django's EMAIL_ settings, or none."""
    url = _url("EMAIL_URL", tuple(environ.Env.EMAIL_SCHEMES), "smtp+tls://user:password@host:587")
    if url is None:
        return {}
    found: dict[str, Any] = environ.Env.email_url_config(text("EMAIL_URL"))
    # There the server speaks TLS from the first byte, and would wait for ever for a handshake.
    if url.port == 465 or (url.scheme == "smtps" and url.port not in STARTTLS_PORTS):
        found |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False, "EMAIL_PORT": url.port or 465}
    return found


def mail_domain(site_url: str) -> str:
    host = urlsplit(site_url).hostname or "localhost"
    return f"[IPv6:{host}]" if ":" in host else host


def _url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    """Refuses what django-environ would misread, or quote a password of in its own error."""
    if not (typed := text(name)):
        return None
    if typed.partition("://")[0] not in schemes:
        raise SetupError(f"{name} is not a kind of address that the site knows: write {example}.")
    try:
        url = urlsplit(typed)
        for host in url.netloc.rpartition("@")[2].split(","):
            urlsplit(f"//{host}").port  # noqa: B018
        if url.netloc and "@" in url.path + url.fragment:
            raise ValueError
    except ValueError:
        raise SetupError(
            f"{name} cannot be read: its port must be a number, and a password's / ? # [ and ]"
            " must be written %2F %3F %23 %5B and %5D."
        ) from None
    return url
