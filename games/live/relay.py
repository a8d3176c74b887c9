"""Events between processes, over Redis pub/sub.

Redis holds nothing that matters. Events sent while it is away are lost, and each process finds
what it missed in the database.
"""

import asyncio
import json
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress

import redis
import redis.asyncio
from redis.asyncio.client import PubSub

from games.runtime.events import Event

logger = logging.getLogger(__name__)

PREFIX = "doublecross:"
MAX_UNSENT = 10_000
# Told to a topic's subscribers once it is followed, since events before that were not heard.
MAYBE_MISSED = {"type": "maybe_missed"}


class Relay:
    def __init__(self, url: str, deliver: Callable[[str, Event], None]) -> None:
        self.origin = secrets.token_hex(6)
        self.is_connected = False
        self._url = url
        self._deliver = deliver
        self._loop: asyncio.AbstractEventLoop | None = None
        self._topics: set[str] = set()
        self._changed: set[str] = set()
        self._unsent: list[tuple[str, str]] = []
        self._work = asyncio.Event()

    def send(self, topic: str, event: Event) -> None:
        """From any thread."""
        message = PREFIX + topic, json.dumps([self.origin, event])
        if self._loop:
            self._loop.call_soon_threadsafe(self._queue, message)
        else:  # a management command, which has no loop
            with suppress(redis.RedisError), redis.from_url(self._url, socket_timeout=1) as client:
                client.publish(*message)

    def follow(self, topic: str) -> None:
        if topic not in self._topics:
            self._topics.add(topic)
            self._changed.add(topic)
            self._work.set()

    def leave(self, topic: str) -> None:
        self._topics.discard(topic)
        self._changed.add(topic)
        self._work.set()

    async def run(self) -> None:
        self._loop = asyncio.get_running_loop()
        reported = False
        while True:
            client = redis.asyncio.from_url(
                self._url, socket_connect_timeout=2, socket_timeout=None
            )
            try:
                async with client, client.pubsub() as listener, asyncio.TaskGroup() as tasks:
                    await listener.subscribe(PREFIX + self.origin)
                    self.is_connected, reported = True, False
                    self._changed = set(self._topics)
                    tasks.create_task(self._listen(listener))
                    tasks.create_task(self._speak(client, listener))
            except* (redis.RedisError, OSError) as errors:
                if not reported:
                    logger.warning("Redis is away: %s", errors.exceptions[0])
                self.is_connected, reported = False, True
            self._unsent.clear()
            await asyncio.sleep(0.5)

    def _queue(self, message: tuple[str, str]) -> None:
        if len(self._unsent) < MAX_UNSENT:
            self._unsent.append(message)
            self._work.set()

    async def _listen(self, listener: PubSub) -> None:
        async for message in listener.listen():
            if message["type"] not in ("subscribe", "message"):
                continue
            topic = message["channel"].decode().removeprefix(PREFIX)
            if message["type"] == "subscribe":
                self._deliver(topic, MAYBE_MISSED)
                continue
            origin, event = json.loads(message["data"])
            if origin != self.origin:
                self._deliver(topic, event | {"origin": origin})

    async def _speak(self, client: redis.asyncio.Redis, listener: PubSub) -> None:
        while True:
            self._work.clear()
            changed, self._changed = self._changed, set()
            unsent, self._unsent = self._unsent, []
            async with asyncio.timeout(5):
                if followed := changed & self._topics:
                    await listener.subscribe(*(PREFIX + topic for topic in followed))
                if left := changed - followed:
                    await listener.unsubscribe(*(PREFIX + topic for topic in left))
                if unsent:
                    batch = client.pipeline(transaction=False)
                    for message in unsent:
                        batch.publish(*message)
                    await batch.execute()
            await self._work.wait()
