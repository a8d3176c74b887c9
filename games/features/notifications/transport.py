"""One encrypted request to a push service. It touches no database."""

import http.client
from contextlib import closing, suppress
from datetime import timedelta
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from urllib.parse import urlsplit

from django.utils import timezone

from games.features.notifications import keys
from games.features.notifications.models import PushSubscription
from games.features.notifications.notices import Notice
from games.services.outbox import AddressGone, Later, Undeliverable

TIMEOUT_SECONDS = 10
LONGEST_WAIT = timedelta(days=1)
REASON_BYTES = 300
GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
# Microsoft's service says it with 406.
THROTTLED = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.NOT_ACCEPTABLE)


def send(browser: PushSubscription, notice: Notice, keep_seconds: int) -> None:
    """Redirects are not followed: they could lead off the list of hosts."""
    body, headers = _sealed(browser, notice, keep_seconds)
    address = urlsplit(browser.endpoint)
    # The library's own is new each time, and leaves out the service's port.
    headers["authorization"] = keys.authorization(address)
    is_secure = address.scheme == "https"
    connect = http.client.HTTPSConnection if is_secure else http.client.HTTPConnection
    target = address._replace(scheme="", netloc="").geturl()
    try:
        with closing(connect(address.netloc, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request("POST", target, body, headers)
            response = connection.getresponse()
            if response.status < 300:
                return
            reason = f"{address.netloc} answered {response.status} {_explanation(response)!r}"
    except (OSError, http.client.HTTPException) as error:
        raise Later(f"{address.netloc} did not answer: {error!r}") from error
    if response.status in GONE:
        raise AddressGone(reason)
    if response.status >= 500 or response.status in THROTTLED:
        raise Later(reason, _wait(response.getheader("Retry-After", "")))
    raise Undeliverable(reason)


def _explanation(response: http.client.HTTPResponse) -> str:
    """Microsoft's service gives it in a header, and the others in the body."""
    told = response.getheader("X-WNS-Error-Description", "")[:REASON_BYTES]
    with suppress(OSError, http.client.HTTPException):
        told = told or response.read(REASON_BYTES).decode(errors="replace").strip()
    return told


def _sealed(
    browser: PushSubscription, notice: Notice, keep_seconds: int
) -> tuple[bytes, dict[str, str]]:
    # Late, since a site that nobody subscribes to need not hold it in memory.
    from webpush import WebPush, WebPushSubscription

    subscription = WebPushSubscription.model_validate(
        {"endpoint": browser.endpoint, "keys": {"p256dh": browser.p256dh, "auth": browser.auth}}
    )
    sender = WebPush(*keys.pem_pair(), keys.contact(), keep_seconds)
    sealed = sender.get(dict(notice), subscription)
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
