"""The sockets that this process holds for one match, kept at the match's latest version."""

import asyncio
import logging
import time
from typing import Protocol

from django.utils import translation

from games.display.table import state_html, table_html, viewer_id
from games.live import fragments
from games.live.hub import hub
from games.live.sockets import UNKNOWN_MATCH
from games.queries.presence import users_at
from games.queries.sight import audience, name_seats
from games.queries.state import MatchState, load, versions
from games.runtime import events, threads
from games.runtime.refusals import StorageTrouble, UnknownMatch
from games.runtime.threads import spawn

logger = logging.getLogger(__name__)

NEEDS_EVERYTHING = -1
SWEEP_BATCH = 100

Viewer = tuple[int | None, str]
Marks = tuple[str, ...]


class Watcher(Protocol):
    user_id: int | None
    language: str
    version: int
    marks: Marks

    def learn(self, state: MatchState) -> None: ...

    async def push(self, text: str) -> None: ...

    async def close(self, code: int) -> None: ...


rooms: dict[str, "Room"] = {}


class Room:
    def __init__(self, code: str) -> None:
        self.code = code
        self.topic = events.match_topic(code)
        self.watchers: set[Watcher] = set()
        self.version = 0
        self._seated: list[int | None] = []
        self._outdated: set[Watcher] = set()
        self._refreshing = False
        self._present: list[int] = []
        self._present_at = 0.0
        self._here = ""

    @classmethod
    def enter(cls, code: str, watcher: Watcher) -> "Room":
        if code not in rooms:
            room = rooms[code] = cls(code)
            hub.subscribe(room.topic, room.hear)
        room = rooms[code]
        room.watchers.add(watcher)
        room.refresh({watcher})
        return room

    def leave(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self._outdated.discard(watcher)
        if not self.watchers:
            hub.unsubscribe(self.topic, self.hear)
            del rooms[self.code]

    def hear(self, event: events.Event) -> None:
        self.version = max(self.version, event.get("version", 0))
        match event["type"]:
            case "progress":
                spawn(self._push_progress(event))
            case "state":
                self.catch_up()
            case "offer":
                self.refresh(self.watchers)
            case "phrase":
                spawn(self._push_phrase(event))
            case "presence":
                self.learn_presence(event["users"], time.monotonic())
            case "maybe_missed":
                spawn(_compare([self.code]))

    def catch_up(self) -> None:
        self.refresh({watcher for watcher in self.watchers if watcher.version < self.version})

    def refresh(self, watchers: set[Watcher]) -> None:
        """Send these watchers the whole table."""
        self._outdated |= watchers
        if self._outdated and not self._refreshing:
            self._refreshing = True
            spawn(self._refresh())

    def learn_presence(self, users: list[int], as_of: float) -> None:
        if as_of >= self._present_at:
            self._present, self._present_at = users, as_of
        # A socket of our own counts before it is stored, so a first table shows its player.
        present = {*self._present, *(watcher.user_id for watcher in self.watchers)} - {None}
        here = "".join(str(seat) for seat, user in enumerate(self._seated) if user in present)
        if here != self._here:
            self._here = here
            spawn(self._push_presence())

    async def _push_progress(self, event: events.Event) -> None:
        version, behind = event["version"], set()
        texts: dict[Marks, str] = {}
        for watcher in list(self.watchers):
            if watcher.version == version - 1:
                watcher.version = version
                if (marks := watcher.marks) not in texts:
                    texts[marks] = fragments.progress(event, marks)
                await watcher.push(texts[marks])
            elif watcher.version < version:
                behind.add(watcher)
        self.refresh(behind)

    async def _push_phrase(self, event: events.Event) -> None:
        for watcher in list(self.watchers):
            with translation.override(watcher.language):
                text = fragments.phrase(event)
            await watcher.push(text)

    async def _push_presence(self) -> None:
        for watcher in list(self.watchers):
            if watcher.version != NEEDS_EVERYTHING:
                await watcher.push(fragments.presence(self._here))

    async def _refresh(self) -> None:
        try:
            while self._outdated:
                watchers, self._outdated = self._outdated, set()
                try:
                    await self._send_tables(watchers)
                except UnknownMatch:
                    for watcher in watchers:
                        await watcher.close(UNKNOWN_MATCH)
                except StorageTrouble:
                    self._outdated |= watchers & self.watchers
                    await asyncio.sleep(1)
        finally:
            self._refreshing = False

    async def _send_tables(self, watchers: set[Watcher]) -> None:
        viewers = {(watcher.user_id, watcher.language) for watcher in watchers}
        asked_at = time.monotonic()
        state, tables = await threads.read(_render, self.code, viewers)
        is_known = self._present_at or not state.match.allows.between_people
        present = (
            self._present if is_known else (await threads.read(users_at, [self.topic]))[self.topic]
        )
        version = state.match.version
        self.version = max(self.version, version)
        self._seated = [seat.user_id if seat else None for seat in state.seats]
        self.learn_presence(present, self._present_at if is_known else asked_at)
        for seat in state.taken:  # a ban by a command sends no event without Redis
            if seat.user and not seat.user.is_active:
                hub.deliver(events.user_topic(seat.user.pk), {"type": "recheck"})
        tail = fragments.out_of_band(state_html(version, state.progress))
        tail += fragments.presence(self._here)
        for watcher in watchers & self.watchers:
            if watcher.version > version:  # a line overtook this rendering
                self._outdated.add(watcher)
                continue
            watcher.version = version
            if shown := tables.get((watcher.user_id, watcher.language)):
                table, watcher.marks = shown
                watcher.learn(state)
                await watcher.push(table + tail)
            else:
                await watcher.close(UNKNOWN_MATCH)
        self.catch_up()


def _render(code: str, viewers: set[Viewer]) -> tuple[MatchState, dict[Viewer, tuple[str, Marks]]]:
    """A table for each viewer who may still see the match. Onlookers share one."""
    state, tables = load(code), {}
    shared: dict[Viewer, tuple[str, Marks]] = {}
    allowed = audience(state)
    for user_id, language in viewers:
        if allowed is not None and user_id not in allowed:
            continue
        if (alike := (viewer_id(state, user_id), language)) not in shared:
            name_seats(user_id, state)
            with translation.override(language):
                table = fragments.out_of_band(table_html(state, user_id).strip())
                shared[alike] = table, state.marks
        tables[user_id, language] = shared[alike]
    return state, tables


async def sweep() -> None:
    """Find changes that sent no event here: Redis was away, a command ran or a server died."""
    codes = list(rooms)
    if hub.relay is None or hub.relay.is_connected:  # little can be missing, so rooms take turns
        codes = codes[:SWEEP_BATCH]
        for code in codes:
            rooms[code] = rooms.pop(code)
    for begin in range(0, len(codes), SWEEP_BATCH):
        await _compare(codes[begin : begin + SWEEP_BATCH])


async def _compare(codes: list[str]) -> None:
    asked_at = time.monotonic()
    try:
        stored = await threads.read(versions, codes)
        present = await threads.read(users_at, [events.match_topic(code) for code in codes])
    except StorageTrouble:
        return
    await asyncio.sleep(0.1)  # let events that are on their way arrive
    for code, version in stored.items():
        if room := rooms.get(code):
            room.learn_presence(present[room.topic], asked_at)
            if version > room.version:
                room.version = version
                room.catch_up()
