"""What happens to a stored message before it is sent, and after the push service has answered."""

import logging
from datetime import timedelta
from http import HTTPStatus

from django.utils import timezone, translation

from games.features.notifications import endpoints, looking, notices, services
from games.features.notifications.transport import Answer, Parcel
from games.models import Outgoing, PushSubscription
from games.queries.state import load
from games.runtime.refusals import UnknownMatch
from games.services import outbox

logger = logging.getLogger(__name__)

GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


def prepare(message: Outgoing) -> Parcel | None:
    """None if nothing is to be sent now. The message has then been removed, or put off."""
    user, keep = message.user, message.expires_at - timezone.now()
    browser = PushSubscription.objects.filter(user=user, endpoint=message.address).first()
    try:
        state = load(message.context["code"]).with_users()
    except UnknownMatch:
        state = None
    notice = None
    if state and user and browser and user.is_active and keep > timedelta():
        with translation.override(user.language or browser.language):
            notice = notices.compose(message.kind, state, user.pk)
    if not (state and browser and notice and endpoints.is_allowed(browser.endpoint)):
        outbox.remove(message)
        return None
    # Taking a box, or an outage, moves the deadline without beginning a turn.
    early = message.kind == services.REMINDER and services.until_reminder(state)
    if early and early > timedelta():
        outbox.put_off(Outgoing.objects.filter(pk=message.pk), timezone.now() + early)
        return None
    if looking.is_looking(browser.user_id, state.match.code):
        outbox.remove(message)
        return None
    return Parcel(browser, notice, int(keep.total_seconds()))


def conclude(message: Outgoing, parcel: Parcel, answer: Answer) -> None:
    status, now = answer.status, timezone.now()
    if status in GONE:
        services.unsubscribe(parcel.browser.pk)
    elif status is None or status >= 500 or status == HTTPStatus.TOO_MANY_REQUESTS:
        logger.warning("Will try %s again: the push service answered %s", message, status)
        outbox.retry(message, now)
        for_browser = Outgoing.objects.filter(channel=services.CHANNEL, address=message.address)
        outbox.put_off(for_browser, now + answer.wait)
    else:
        if status >= 300:
            logger.warning("Dropped %s: the push service answered %s", message, status)
        outbox.remove(message)
