"""Carries events from whichever thread or process committed them to this event loop.

Channels' own layers are not used: the in-memory one scans every channel on each send, and both
drop messages silently.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable

from django.conf import settings

from games.live.relay import Relay
from games.runtime import events

logger = logging.getLogger(__name__)

Subscriber = Callable[[events.Event], None]


class Hub:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self._subscribers: dict[str, set[Subscriber]] = {}
        self._heard: deque[tuple[str, events.Event]] = deque()
        self._is_woken = False
        self.relay = Relay(settings.REDIS_URL, self.deliver) if settings.REDIS_URL else None
        events.listeners.append(self._hear)

    def subscribe(self, topic: str, subscriber: Subscriber) -> None:
        """Subscribers are called on the event loop, and must not block."""
        self.loop = asyncio.get_running_loop()
        self._subscribers.setdefault(topic, set()).add(subscriber)
        if self.relay:
            self.relay.follow(topic)

    def unsubscribe(self, topic: str, subscriber: Subscriber) -> None:
        subscribers = self._subscribers.get(topic, set())
        subscribers.discard(subscriber)
        if not subscribers:
            self._subscribers.pop(topic, None)
            if self.relay:
                self.relay.leave(topic)

    def deliver(self, topic: str, event: events.Event) -> None:
        for subscriber in list(self._subscribers.get(topic, ())):
            try:
                subscriber(event)
            except Exception:
                logger.exception("A subscriber to %s failed", topic)

    def _hear(self, topic: str, event: events.Event) -> None:
        if self.loop and topic in self._subscribers:
            self._heard.append((topic, event))
            if not self._is_woken:  # waking the loop is a system call: once for a whole commit
                self._is_woken = True
                self.loop.call_soon_threadsafe(self._deliver_heard)
        if self.relay:
            self.relay.send(topic, event)

    def _deliver_heard(self) -> None:
        self._is_woken = False
        while self._heard:
            self.deliver(*self._heard.popleft())


hub = Hub()
