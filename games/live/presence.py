"""Who is here, and looking at what, as this process's sockets tell it. Only changes are stored."""

import asyncio
import secrets
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import islice

from django.utils import timezone

from games.models import Attention, Presence
from games.models.presence import ATTENTIVE
from games.runtime import threads
from games.runtime.refusals import StorageTrouble
from games.services import presence

# A locked phone may never say that its page is hidden.
SILENT_AFTER = timedelta(seconds=10)
MOST_IN_A_COMMIT = 50
BY_ATTENTION = tuple(Attention)
SERVER = secrets.token_hex(8)

Key = tuple[str, int]  # a place and a user

_visits: dict[Key, set["Visit"]] = {}
_stored: dict[Key, Attention] = {}
_unsaved: dict[Key, Presence] = {}
_saving = asyncio.Lock()


class Visit:
    """One socket. A page that has pinged is expected to go on doing so."""

    __slots__ = ("_is_hidden", "_is_program", "heard_at", "key", "seen_at")

    def __init__(self, is_program: bool, is_hidden: bool = False) -> None:
        self.key: Key | None = None
        self.seen_at: datetime | None = None
        self._is_program, self._is_hidden = is_program, is_hidden
        self.heard_at: datetime | None = None

    @property
    def attention(self) -> Attention:
        if self.heard_at and timezone.now() - self.heard_at > SILENT_AFTER:
            return Attention.SILENT
        if self._is_hidden:
            return Attention.HIDDEN
        return Attention.PROGRAM if self._is_program else Attention.LOOKING

    def begin(self, place: str, user_id: int) -> None:
        if self.key is None:
            self.key = place, user_id
            _visits.setdefault(self.key, set()).add(self)
            self.hear()

    def hear(self, is_ping: bool = False, is_hidden: bool | None = None) -> None:
        """Any frame, with what it said."""
        self._note_seen()
        if self.heard_at or (is_ping and not self._is_program):
            self.heard_at = timezone.now()
        if is_hidden is not None:
            self._is_hidden = is_hidden
        self._note_seen()
        if self.key:
            _compare(self.key)

    def end(self) -> None:
        if self.key is None:
            return
        self._note_seen()
        _visits[self.key].remove(self)
        if _visits[self.key]:
            next(iter(_visits[self.key])).seen_at = _last_seen([self, *_visits[self.key]])
            _compare(self.key)
        else:
            del _visits[self.key], _stored[self.key]
            kind = Attention.PROGRAM if self._is_program else Attention.HIDDEN
            _queue(self.key, kind, self.seen_at)
        self.key = None

    def _note_seen(self) -> None:
        if self.attention in ATTENTIVE:
            self.seen_at = timezone.now()


async def save() -> None:
    """Returns once every change so far is stored. In an outage, `keep_up` does that later."""
    if not (_unsaved or _saving.locked()):
        return
    async with _saving:
        with suppress(StorageTrouble):
            while batch := dict(islice(_unsaved.items(), MOST_IN_A_COMMIT)):
                now = timezone.now()
                for key, row in batch.items():
                    row.until = now + presence.LEASE if key in _visits else None
                await threads.write(presence.store, list(batch.values()))
                for key, row in batch.items():
                    if _unsaved[key] is row:
                        del _unsaved[key]


async def keep_up() -> None:
    """Notice who has fallen silent."""
    cutoff = timezone.now() - SILENT_AFTER
    for key, visits in _visits.items():
        for visit in visits:
            if visit.heard_at and visit.heard_at < cutoff:
                _compare(key)
    await save()


async def renew() -> None:
    if _visits:
        await threads.write(presence.renew, SERVER)


def _compare(key: Key) -> None:
    """Of a player's tabs, the most attentive counts."""
    attention = min((visit.attention for visit in _visits[key]), key=BY_ATTENTION.index)
    if attention != _stored.get(key):
        _stored[key] = attention
        _queue(key, attention, _last_seen(list(_visits[key])))


def _last_seen(visits: list[Visit]) -> datetime | None:
    return max(filter(None, (visit.seen_at for visit in visits)), default=None)


def _queue(key: Key, attention: Attention, seen_at: datetime | None) -> None:
    place, user_id = key
    _unsaved[key] = Presence(
        place=place, user_id=user_id, server=SERVER, attention=attention, seen_at=seen_at
    )
