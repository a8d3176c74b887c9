"""What one token's owner has to be told: their invitations, and each change to their matches.

Events only say where to look. What is sent comes from the database, so a lost event delays a
message and never loses it.
"""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any

from games.api.accounts import describe_account
from games.api.schemas import describe
from games.live.hub import Subscriber, hub
from games.models import Seat, User
from games.queries.people import invitations
from games.queries.state import load, versions
from games.runtime import events, refusals, threads
from games.services import tokens

PING_SECONDS = 15
MAX_FOLLOWED = 200

Message = dict[str, Any]


class Feed:
    def __init__(self, user: User, authorization: str) -> None:
        self._user, self._authorization = user, authorization
        self._subscriptions: dict[str, Subscriber] = {}
        self._sent: dict[str, int] = {}
        self._changed: set[str] = set()
        self._survey_at = 0.0
        self._news = asyncio.Event()

    async def messages(self) -> AsyncGenerator[Message, None]:
        """Goes on until it raises `NoValidToken` or `StorageTrouble`."""
        topic = events.user_topic(self._user.pk)
        hub.subscribe(topic, self._hear_of_user)
        try:
            yield {"type": "ready", "account": describe_account(self._user)}
            ping_at = monotonic() + PING_SECONDS
            while True:
                self._news.clear()
                if monotonic() >= self._survey_at:
                    self._survey_at = monotonic() + PING_SECONDS
                    self._changed.update(await threads.read(self._survey, dict(self._sent)))
                changed, self._changed = self._changed, set()
                for code in sorted(changed):
                    if message := await self._report(code):
                        yield message
                if monotonic() >= ping_at:
                    ping_at = monotonic() + PING_SECONDS
                    yield {"type": "ping"}
                with suppress(TimeoutError):
                    pause = min(ping_at, self._survey_at) - monotonic()
                    await asyncio.wait_for(self._news.wait(), max(pause, 0))
        finally:
            hub.unsubscribe(topic, self._hear_of_user)
            for code in list(self._subscriptions):
                self._unfollow(code)

    def _hear_of_user(self, event: events.Event) -> None:
        if "code" in event:
            self._changed.add(event["code"])
        else:  # a revoked token, or events that may have been missed
            self._survey_at = 0
        self._news.set()

    def _hear_of_match(self, code: str, event: events.Event) -> None:
        if "version" in event or event["type"] == "maybe_missed":
            self._changed.add(code)
            self._news.set()

    def _survey(self, sent: dict[str, int]) -> list[str]:
        """The codes of matches that differ from what was sent. Raises `NoValidToken`."""
        if tokens.owner(self._authorization) is None:
            raise refusals.NoValidToken
        seats = Seat.objects.open().filter(user=self._user).order_by("-match")
        stored = dict(seats.values_list("match__code", "match__version")[:MAX_FOLLOWED])
        stored |= invitations(self._user.pk).values_list("code", "version")[:MAX_FOLLOWED]
        stored |= versions([code for code in sent if code not in stored])
        return [code for code in {*stored, *sent} if stored.get(code) != sent.get(code)]

    async def _report(self, code: str) -> Message | None:
        if code not in self._subscriptions:  # before reading, so that no change falls between
            self._subscriptions[code] = partial(self._hear_of_match, code)
            hub.subscribe(events.match_topic(code), self._subscriptions[code])
        try:
            message = await threads.read(self._read, code)
        except refusals.UnknownMatch:
            self._unfollow(code)
            return None
        match = message["match"]
        is_news = match["version"] != self._sent.get(code)
        self._sent[code] = match["version"]
        if match["status"] not in ("waiting", "playing"):
            self._unfollow(code)
        return message if is_news else None

    def _read(self, code: str) -> Message:
        state = load(code)
        invited = state.awaits_answer(self._user.pk)
        return {
            "type": "challenge" if invited else "match",
            "match": describe(state, self._user.pk),
        }

    def _unfollow(self, code: str) -> None:
        hub.unsubscribe(events.match_topic(code), self._subscriptions.pop(code))
        self._sent.pop(code, None)
        self._changed.discard(code)
