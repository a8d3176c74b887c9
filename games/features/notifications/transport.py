"""One encrypted request to a push service. It touches no database."""

import http.client
from contextlib import closing
from datetime import timedelta
from email.utils import parseaddr, parsedate_to_datetime
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone

from games.features.notifications import keys
from games.features.notifications.notices import Notice
from games.models import PushSubscription

TIMEOUT_SECONDS = 10
LONGEST_WAIT = timedelta(days=1)


class Parcel(NamedTuple):
    browser: PushSubscription
    notice: Notice
    keep_seconds: int


class Answer(NamedTuple):
    """`status` is None if none came."""

    status: int | None
    wait: timedelta = timedelta()


def send(parcel: Parcel) -> Answer:
    """Redirects are not followed: they could lead off the list of hosts."""
    body, headers = _sealed(parcel)
    address = urlsplit(parcel.browser.endpoint)
    is_secure = address.scheme == "https"
    connect = http.client.HTTPSConnection if is_secure else http.client.HTTPConnection
    target = address._replace(scheme="", netloc="").geturl()
    try:
        with closing(connect(address.netloc, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request("POST", target, body, headers)
            response = connection.getresponse()
            return Answer(response.status, _wait(response.getheader("Retry-After", "")))
    except (OSError, http.client.HTTPException):
        return Answer(None)


def _sealed(parcel: Parcel) -> tuple[bytes, dict[str, str]]:
    # Late, since a site that nobody subscribes to need not hold it in memory.
    from webpush import WebPush, WebPushSubscription

    browser, notice, keep_seconds = parcel
    subscription = WebPushSubscription.model_validate(
        {"endpoint": browser.endpoint, "keys": {"p256dh": browser.p256dh, "auth": browser.auth}}
    )
    contact = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    sealed = WebPush(*keys.pem_pair(), contact, keep_seconds).get(dict(notice), subscription)
    headers = {name: str(value) for name, value in sealed.headers.items()}
    # With a topic, the service too replaces a notice that it has not delivered yet.
    return sealed.encrypted, headers | {"topic": notice["tag"], "urgency": "high"}


def _wait(retry_after: str) -> timedelta:
    """The header holds seconds or a date."""
    try:
        if retry_after.isdecimal():
            return min(timedelta(seconds=int(retry_after)), LONGEST_WAIT)
        return min(parsedate_to_datetime(retry_after) - timezone.now(), LONGEST_WAIT)
    except (TypeError, ValueError, OverflowError):
        return timedelta()
