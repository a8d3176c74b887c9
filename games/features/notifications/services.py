"""Subscribing, and putting notices in the outbox. `notices.py` words them when they leave."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from games.features.notifications import endpoints, keys, queries
from games.features.notifications.models import MAX_ENDPOINT, PushSubscription
from games.models import Due, Match, Outgoing, User
from games.queries.state import MatchState, load
from games.runtime import refusals
from games.services import outbox
from games.services.locking import writing

CHANNEL = "push"
YOUR_TURN, CHALLENGE, BEGUN, REMINDER = "your_turn", "challenge", "begun", "reminder"
RESULT = "result"
MAX_BROWSERS = 10
# Long enough for whoever began the match to reach its board, and so be spared the notice.
GRACE = timedelta(seconds=3)
KEEP_FAST = timedelta(minutes=10)
# The reminder comes when this share of a line's time is left: four hours of a day.
REMINDER_SHARE = 1 / 6


def subscribe(
    user: User, endpoint: str, p256dh: str, auth: str, language: str, session_key: str
) -> PushSubscription:
    if len(endpoint) > MAX_ENDPOINT or not endpoints.is_allowed(endpoint):
        raise refusals.Malformed(_("This site does not send to your browser’s push service."))
    if not keys.are_usable(p256dh, auth):
        raise refusals.Malformed(_("Your browser’s keys could not be read."))
    waiting = _waiting_on(user.pk)
    columns = {"user": user, "p256dh": p256dh, "auth": auth, "language": language}
    with writing():
        subscription, is_new = PushSubscription.objects.update_or_create(
            endpoint=endpoint,
            defaults=columns | {"session_key": session_key, "created_at": timezone.now()},
        )
        newest_first = user.push_subscriptions.order_by("-created_at")
        for oldest in newest_first[MAX_BROWSERS:]:
            unsubscribe(oldest.pk)
        for state in waiting if is_new else ():
            _remind(state, [subscription])
    return subscription


def tie(subscription: PushSubscription, session_key: str) -> None:
    """One that had no session has missed its reminders."""
    waiting = [] if subscription.session_key else _waiting_on(subscription.user_id)
    with writing():
        if PushSubscription.objects.filter(pk=subscription.pk).update(session_key=session_key):
            for state in waiting:
                _remind(state, [subscription])


def end_with(session_key: str | None) -> None:
    if session_key:
        for subscription in PushSubscription.objects.filter(session_key=session_key):
            unsubscribe(subscription.pk)


def forget_ended() -> None:
    """One that names no session yet is kept for as long as its browser's cookie lasts."""
    cookies_since = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    ended = PushSubscription.objects.filter(
        ~Exists(Session.objects.filter(pk=OuterRef("session_key")))
    ).exclude(session_key="", created_at__gt=cookies_since)
    for subscription in ended:
        unsubscribe(subscription.pk)


def unsubscribe(subscription_id: int) -> None:
    with writing():
        found = PushSubscription.objects.filter(pk=subscription_id)
        Outgoing.objects.filter(channel=CHANNEL, address__in=found.values("endpoint")).delete()
        found.delete()


def forget_endpoint(endpoint: str) -> None:
    for subscription in PushSubscription.objects.filter(endpoint=endpoint):
        unsubscribe(subscription.pk)


def announce_challenge(state: MatchState) -> None:
    _post(CHALLENGE, state.match, _browsers(state.invited_ids), outbox.KEEP)


def announce_match(state: MatchState) -> None:
    match = state.match
    if match.allows.between_people:
        keep = outbox.KEEP if match.is_slow else KEEP_FAST
        _post(BEGUN, match, _browsers(seat.user_id for seat in state.taken), keep)


def announce_turn(state: MatchState) -> None:
    if is_turn_news(state.match) and (round_ := state.live_round):
        browsers = _browsers([state.seat(round_.turn).user_id])
        _post(YOUR_TURN, state.match, browsers, max(_line_time(state.match), KEEP_FAST))
        _remind(state, browsers)


def is_turn_news(match: Match) -> bool:
    """Only if the mover is likely elsewhere, so that a fast game's lines cost nothing more."""
    return match.is_slow or match.due_for == Due.ARRIVAL


def announce_result(state: MatchState) -> None:
    """Of a round or a match. Whoever was not to move in a slow game would never learn of it."""
    if state.match.is_slow and state.round:
        browsers = _browsers(seat.user_id for seat in state.still_in)
        _post(RESULT, state.match, browsers, _line_time(state.match))


def until_reminder(state: MatchState) -> timedelta | None:
    if not (state.match.is_slow and state.deadline):
        return None
    return state.deadline - _line_time(state.match) * REMINDER_SHARE - timezone.now()


def _remind(state: MatchState, browsers: list[PushSubscription]) -> None:
    if (delay := until_reminder(state)) and delay > timedelta():
        _post(REMINDER, state.match, browsers, 2 * _line_time(state.match), delay)


def _post(
    kind: str,
    match: Match,
    browsers: list[PushSubscription],
    keep: timedelta,
    delay: timedelta = GRACE,
) -> None:
    """A match has one notice and one reminder waiting at most: the latest."""
    topic = f"{'reminder' if kind == REMINDER else 'notice'} {match.code}"
    context = {"code": match.code, "posted": timezone.now().timestamp()}
    for browser in browsers:
        outbox.post(CHANNEL, kind, browser.user, browser.endpoint, context, topic, keep, delay)


def _browsers(user_ids: Iterable[int | None]) -> list[PushSubscription]:
    known = [user_id for user_id in user_ids if user_id]
    return list(PushSubscription.objects.filter(user__in=known).select_related("user"))


def _waiting_on(user_id: int) -> list[MatchState]:
    return [load(code) for code in queries.waiting_on(user_id)]


def _line_time(match: Match) -> timedelta:
    return timedelta(seconds=match.turn_seconds or 0)
