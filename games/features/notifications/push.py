"""Push as a channel of the outbox: whether a stored message is still to be sent, and how."""

import math
from datetime import UTC, datetime, timedelta
from functools import partial

from django.utils import timezone, translation

from games.features.notifications import browsers, endpoints, notices, services, transport
from games.features.notifications.models import PushSubscription
from games.live.presence import SILENT_AFTER
from games.models import Attention, Outgoing, Presence
from games.queries.state import load
from games.referee.delivery import Channel, Send
from games.runtime import events
from games.runtime.refusals import UnknownMatch

# A phone that is locked may never say so. By then, its silence has been noticed and stored.
SURE_AFTER = SILENT_AFTER + timedelta(seconds=3)


def prepare(message: Outgoing) -> Send | timedelta | None:
    user = message.user
    browser = PushSubscription.objects.filter(user=user, endpoint=message.address).first()
    if not (user and browser and endpoints.is_allowed(browser.endpoint)):
        return None
    try:
        state = load(message.context["code"]).with_users()
    except UnknownMatch:
        return None
    with translation.override(user.language or browser.language):
        notice = notices.compose(message.kind, state, user.pk)
    if not (notice and browsers.is_signed_in(browser)):
        return None
    now, news_at = timezone.now(), datetime.fromtimestamp(message.context.get("posted", 0), UTC)
    # Taking a box, or an outage, moves the deadline without beginning a turn.
    if message.kind == services.REMINDER and (wait := services.until_reminder(state)):
        if wait > timedelta():
            return wait
        news_at = now + wait
    at_board = Presence.objects.filter(user=user, place=events.match_topic(state.match.code))
    if at_board.here().filter(attention=Attention.LOOKING).exists():
        return news_at + SURE_AFTER - now if now < news_at + SURE_AFTER else None
    if at_board.exclude(attention=Attention.PROGRAM).filter(seen_at__gt=news_at).exists():
        return None
    keep_seconds = math.ceil((message.expires_at - now).total_seconds())
    return partial(transport.send, browser, notice, keep_seconds)


channel = Channel(services.CHANNEL, prepare, forget=services.forget_endpoint, at_once=16)
