"""What happens to a stored message before it is sent, and after the push service has answered."""

import logging
import math
from datetime import timedelta
from http import HTTPStatus

from django.utils import timezone, translation

from games.features.notifications import endpoints, looking, notices, services, sessions
from games.features.notifications.transport import Answer, Parcel
from games.models import Outgoing, PushSubscription
from games.queries.state import load
from games.runtime.refusals import UnknownMatch
from games.services import outbox

logger = logging.getLogger(__name__)

GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
# Microsoft's service says it with 406.
THROTTLED = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.NOT_ACCEPTABLE)
LOOK_AGAIN = timedelta(seconds=5)


def prepare(message: Outgoing) -> Parcel | None:
    """None if nothing is to be sent now. The message has then been removed, or put off."""
    user, keep = message.user, message.expires_at - timezone.now()
    browser = PushSubscription.objects.filter(user=user, endpoint=message.address).first()
    try:
        state = load(message.context["code"]).with_users()
    except UnknownMatch:
        state = None
    notice = None
    if state and user and browser and keep > timedelta() and sessions.is_signed_in(browser):
        with translation.override(user.language or browser.language):
            notice = notices.compose(message.kind, state, user.pk)
    if not (state and browser and notice and endpoints.is_allowed(browser.endpoint)):
        outbox.remove(message)
        return None
    # Taking a box, or an outage, moves the deadline without beginning a turn.
    early = message.kind == services.REMINDER and services.until_reminder(state)
    if early and early > timedelta():
        outbox.hand_back(message, early)
        return None
    if seen_at := looking.last_seen(browser.user_id, state.match.code):
        if seen_at > message.context.get("posted", 0):
            outbox.remove(message)
        else:  # a page that is closed, or a phone that is locked, may never say so
            outbox.hand_back(message, LOOK_AGAIN)
        return None
    return Parcel(browser, notice, math.ceil(keep.total_seconds()))


def conclude(message: Outgoing, parcel: Parcel, answer: Answer) -> None:
    status, now = answer.status, timezone.now()
    if status in GONE:
        services.unsubscribe(parcel.browser.pk)
    elif status is None or status >= 500 or status in THROTTLED:
        logger.warning("Will try %s again: %s", message, answer.reason)
        outbox.retry(message, now)
        for_browser = Outgoing.objects.filter(channel=services.CHANNEL, address=message.address)
        outbox.put_off(for_browser, now + answer.wait)
    else:
        if status >= 300:
            logger.warning("Dropped %s: %s", message, answer.reason)
        outbox.remove(message)
