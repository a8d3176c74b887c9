"""Storing who is here. Sockets say so through `live/presence.py`; a program says so by asking."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import F, Q, QuerySet, Value
from django.db.models.functions import Concat
from django.utils import timezone

from games.models import Attention, Due, Ending, Match, Presence, Status, User
from games.models.presence import ATTENTIVE, heard_since
from games.queries.presence import users_at
from games.runtime import events
from games.runtime.refusals import UnknownMatch
from games.services import flow
from games.services.locking import locked, writing

# A server that is killed leaves its players here for at most this long.
LEASE = timedelta(seconds=15)
# A reload does not cost a place in a queue.
SHORT_BREAK = timedelta(seconds=8)
KEEP = timedelta(hours=1)
KEY = ["place", "user", "server"]


def store(changes: list[Presence]) -> None:
    """What one server's sockets have just done. It replaces whatever a request said."""
    keys = {(it.place, it.user_id) for it in changes}
    places, user_ids = {it.place for it in changes}, {it.user_id for it in changes}
    with writing():
        existing = set(User.objects.filter(pk__in=user_ids).values_list("pk", flat=True))
        known = Presence.objects.filter(place__in=places, user__in=user_ids)
        lately = known.seen_since(timezone.now() - SHORT_BREAK).order_by("-since")
        began = {(it.place, it.user_id): it.since for it in lately}
        for it in changes:
            it.since = began.get((it.place, it.user_id), it.since)
        _put([it for it in changes if it.user_id in existing])
        if replaced := [it.pk for it in known.filter(server="") if (it.place, it.user_id) in keys]:
            Presence.objects.filter(pk__in=replaced).delete()
        _announce(places)
    for it in changes:
        if it.until and it.attention in ATTENTIVE and it.place.startswith(events.MATCH):
            with suppress(UnknownMatch):
                _arrive(it.place.removeprefix(events.MATCH), it.user_id)


def renew(server: str) -> None:
    with writing():
        own = Presence.objects.filter(server=server, until__isnull=False)
        own.update(until=timezone.now() + LEASE)


def note_request(user_id: int, place: str, lasts: timedelta) -> None:
    """Someone with no socket is here for a while after each request."""
    now = timezone.now()
    known = Presence.objects.attentive().filter(place=place, user=user_id, server="").first()
    if known and known.seen_at and now - known.seen_at < lasts / 3:
        return
    times = {"since": known.since if known else now, "seen_at": now, "until": now + lasts}
    with writing():
        _put([Presence(place=place, user_id=user_id, attention=Attention.PROGRAM, **times)])
        if not known:
            _announce([place])


def note_seen(user_id: int, place: str) -> None:
    """They know how things stand there, without having been."""
    seen = {"attention": Attention.PROGRAM, "seen_at": timezone.now()}
    with writing():
        _put([Presence(place=place, user_id=user_id, **seen)])


def set_hidden(user: User, is_hidden: bool) -> None:
    with writing():
        User.objects.filter(pk=user.pk).update(hides_online=is_hidden)
        events.publish(events.online_topic(user.pk), {"type": "changed"})


def end_requests(user_ids: Collection[int | None], place: str) -> None:
    """They must ask again to count as here."""
    with writing():
        Presence.objects.filter(place=place, user__in=user_ids, server="").update(until=None)


def expect(user_ids: Collection[int | None], place: str) -> None:
    """They have a page, but are on another one."""
    with writing():
        _put([Presence(place=place, user_id=pk, attention=Attention.HIDDEN) for pk in user_ids])


def hand_over(guest: User, account: User) -> None:
    """The account has had the guest's pages, and has yet to open them again."""
    pages = guest.presences.exclude(attention=Attention.PROGRAM)
    seen = dict(pages.order_by(F("seen_at").asc(nulls_first=True)).values_list("place", "seen_at"))
    seen |= {it.place: timezone.now() for it in pages.attentive()}
    closed = {"user": account, "attention": Attention.HIDDEN}
    with writing():
        _put([Presence(place=place, seen_at=at, **closed) for place, at in seen.items()])


def forget_closed_pages(user_id: int | None, place: str) -> None:
    """Whoever draws without a page is a program, for which no later round waits."""
    Presence.objects.filter(place=place, user=user_id, until=None).delete()


def forgettable(now: datetime) -> QuerySet[Presence]:
    """Long gone, and from no board that may yet wait for them, or tell them of a refusal."""
    is_refused = Q(status=Status.CANCELLED, ending=Ending.DECLINED)
    unfinished = Match.objects.filter(Q(status__in=[Status.WAITING, Status.PLAYING]) | is_refused)
    boards = unfinished.annotate(place=Concat(Value(events.MATCH), "code")).values("place")
    return Presence.objects.exclude(heard_since(now - KEEP)).exclude(place__in=boards)


def _put(rows: list[Presence]) -> None:
    columns = ["attention", "since", "seen_at", "until"]
    Presence.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=KEY, update_fields=columns
    )


def _announce(places: Collection[str]) -> None:
    here = users_at(places)
    for place in places:
        events.publish(place, {"type": "presence", "users": here[place]})
    if not all(place.startswith(events.ONLINE) for place in places):
        events.publish(events.LOBBY, {"type": "changed"})


def _arrive(code: str, user_id: int) -> None:
    """Start a clock that was waiting. The lock is taken anyway: its round may be beginning."""
    with locked(code) as state:
        seat, round_ = state.seat_of(user_id), state.live_round
        if seat is None or round_ is None or not state.has_yet_to_draw(seat):
            return
        if state.match.due_for == Due.ARRIVAL and round_.turn == seat:
            flow.schedule(state)
            flow.save_change(state)
        events.publish(events.user_topic(user_id), {"type": "match", "code": code})
