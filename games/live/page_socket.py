"""The socket for everything but a board: `/ws/page/`. docs/api.md lists its frames.

It says only that a part of the page is out of date. The page fetches that part from its own view,
which decides what this visitor may see.
"""

import asyncio
import json
from contextlib import suppress
from functools import partial
from typing import Any

from django.core import signing

from games.live import frames, presence
from games.live.allowances import Allowance
from games.live.hub import Subscriber, hub
from games.live.sockets import SIGNED_OUT, TOO_FAST, SiteConsumer
from games.queries import calls
from games.runtime import events, refusals, threads

MOST_PARTS = 8
MOST_FRAME_BYTES = 8 * 1024
REST_SECONDS = 0.25
# Going from one page to the next is no absence, and so costs no write.
LINGER_SECONDS = 5

_open: set["PageConsumer"] = set()
_signer = signing.Signer(salt="topics")


def ticket(*topics: str) -> str:
    """Lets a page follow these topics, and no others."""
    return _signer.sign_object(topics, compress=True)


class PageConsumer(SiteConsumer):
    tells_calls = False  # until the page first says what it follows
    kinds_of_call: tuple[str, ...] = (calls.INVITED, calls.BEGUN, calls.DECLINED)
    _online: presence.Visit | None = None
    _telling: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        try:
            self.user_id = await threads.read(self.handshake.user_id)
        except refusals.StorageTrouble:
            await self.close()
        else:
            await self.accept()

    async def accept(self, subprotocol: str | None = None, headers: Any = None) -> None:
        self._allowance = Allowance(per_second=2, burst=20)
        self._parts: dict[str, tuple[str, list[str], Subscriber]] = {}
        self._changed: set[str] = set()
        self._are_calls_stale = True
        self._news = asyncio.Event()
        await super().accept(subprotocol, headers)
        self._telling = asyncio.create_task(self._tell())
        _open.add(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        frame: dict[str, Any] = {}
        with suppress(refusals.Malformed):
            frame = frames.parse(text_data, MOST_FRAME_BYTES)
        is_work = "follow" in frame or "sync" in frame
        if self._allowance.spend() and (not is_work or self.address_allowance.spend()):
            self.obey(frame)
            await self.push("pong")
        else:
            await self.close(TOO_FAST)

    def obey(self, frame: dict[str, Any]) -> None:
        if isinstance(tickets := frame.get("follow"), dict) and len(tickets) <= MOST_PARTS:
            self.tells_calls = True
            self._follow(tickets)
            self._news.set()
        if "away" in frame:
            self._be_online(frame["away"] is False)
        if "sync" in frame:
            self.doubt()

    def doubt(self) -> None:
        """Events may have been missed."""
        self._changed.update(self._parts)
        self._are_calls_stale = True
        self._news.set()

    def hear_of_user(self, event: events.Event) -> None:
        super().hear_of_user(event)
        self._are_calls_stale = True
        self._news.set()

    def leave(self) -> None:
        self._be_online(False)
        if self._telling:
            self._telling.cancel()
            self._follow({})
            _open.discard(self)

    def _be_online(self, is_in_sight: bool) -> None:
        if is_in_sight and self.user_id and not self._online:
            self._online = presence.Visit(is_program=False)
            self._online.begin(events.online_topic(self.user_id), self.user_id)
        elif self._online and not is_in_sight:
            asyncio.get_running_loop().call_later(LINGER_SECONDS, self._online.end)
            self._online = None

    def _follow(self, tickets: dict[str, object]) -> None:
        for part, (known, topics, subscriber) in list(self._parts.items()):
            if tickets.get(part) != known:
                del self._parts[part]
                for topic in topics:
                    hub.unsubscribe(topic, subscriber)
        for part in tickets.keys() - self._parts.keys():
            given = str(tickets[part])
            with suppress(signing.BadSignature, UnicodeError):
                topics = _signer.unsign_object(given)
                self._parts[part] = given, topics, (subscriber := partial(self._hear, part))
                for topic in topics:
                    hub.subscribe(topic, subscriber)
                self._changed.add(part)  # it may have since the page was drawn

    def _hear(self, part: str, _event: events.Event) -> None:
        self._changed.add(part)
        self._news.set()

    async def _tell(self) -> None:
        while True:
            self._news.clear()
            if self._changed:
                changed, self._changed = self._changed, set()
                await self.push(json.dumps({"changed": sorted(changed)}))
            if self.tells_calls and self._are_calls_stale and self.user_id:
                self._are_calls_stale = False
                try:
                    news = await threads.read(calls.news_for, self.user_id)
                    told = [str(it) for it in news if it.kind in self.kinds_of_call]
                    await self.push(json.dumps(told))
                except refusals.StorageTrouble:
                    await asyncio.sleep(2)
                    self.doubt()
            await asyncio.sleep(REST_SECONDS)
            await self._news.wait()


class InboxConsumer(PageConsumer):
    """`/ws/inbox/` is the list of calls alone, for a program that knows none of our pages."""

    tells_calls = True
    kinds_of_call = (calls.INVITED, calls.BEGUN)

    async def accept(self, subprotocol: str | None = None, headers: Any = None) -> None:
        await (super().accept(subprotocol, headers) if self.user_id else self.close(SIGNED_OUT))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.close()


async def sweep() -> None:
    """While Redis is away, other processes' events do not arrive."""
    if hub.relay and not hub.relay.is_connected:
        for consumer in _open:
            consumer.doubt()
