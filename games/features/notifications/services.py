"""Subscribing, and putting notices in the outbox. `notices.py` words them when they leave."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.features.notifications import endpoints, keys, queries
from games.models import Match, Outgoing, PushSubscription, User
from games.models.notifications import MAX_ENDPOINT
from games.queries.state import MatchState, load
from games.runtime import refusals
from games.services import outbox
from games.services.locking import writing

CHANNEL = "push"
YOUR_TURN, CHALLENGE, BEGUN, REMINDER = "your_turn", "challenge", "begun", "reminder"
MAX_BROWSERS = 10
# Long enough for whoever began the match to reach its board, and so be spared the notice.
GRACE = timedelta(seconds=3)
KEEP_FAST = timedelta(minutes=10)
# The reminder comes when this share of a line's time is left: four hours of a day.
REMINDER_SHARE = 1 / 6


def subscribe(user: User, endpoint: str, p256dh: str, auth: str, language: str) -> PushSubscription:
    if len(endpoint) > MAX_ENDPOINT or not endpoints.is_allowed(endpoint):
        raise refusals.Malformed(_("This site does not send to your browser’s push service."))
    if not keys.are_usable(p256dh, auth):
        raise refusals.Malformed(_("Your browser’s keys could not be read."))
    waiting = [load(code) for code in queries.waiting_on(user.pk)]
    columns = {"user": user, "p256dh": p256dh, "auth": auth, "language": language}
    with writing():
        subscription, is_new = PushSubscription.objects.update_or_create(
            endpoint=endpoint, defaults=columns | {"created_at": timezone.now()}
        )
        newest_first = user.push_subscriptions.order_by("-created_at")
        for oldest in newest_first[MAX_BROWSERS:]:
            unsubscribe(oldest.pk)
        for state in waiting if is_new else ():
            _remind(state, [subscription])
    return subscription


def unsubscribe(subscription_id: int) -> None:
    with writing():
        found = PushSubscription.objects.filter(pk=subscription_id)
        Outgoing.objects.filter(channel=CHANNEL, address__in=found.values("endpoint")).delete()
        found.delete()


def announce_challenge(state: MatchState) -> None:
    _post(CHALLENGE, state.match, _browsers([state.match.invited_id]), outbox.KEEP)


def announce_match(state: MatchState) -> None:
    match = state.match
    if match.allows.between_people:
        keep = outbox.KEEP if match.is_slow else KEEP_FAST
        _post(BEGUN, match, _browsers(seat.user_id for seat in state.taken), keep)


def announce_turn(state: MatchState) -> None:
    """Only in a slow game, so that a fast one's lines cost nothing more."""
    if state.match.is_slow and (round_ := state.live_round):
        browsers = _browsers([state.seat(round_.turn).user_id])
        _post(YOUR_TURN, state.match, browsers, _line_time(state.match))
        _remind(state, browsers)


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
    for browser in browsers:
        context = {"code": match.code}
        outbox.post(CHANNEL, kind, browser.user, browser.endpoint, context, topic, keep, delay)


def _browsers(user_ids: Iterable[int | None]) -> list[PushSubscription]:
    known = [user_id for user_id in user_ids if user_id]
    return list(PushSubscription.objects.filter(user__in=known).select_related("user"))


def _line_time(match: Match) -> timedelta:
    return timedelta(seconds=match.turn_seconds or 0)
