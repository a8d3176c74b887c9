"""`/ws/t/<code>/` sends each part of a tournament's page as it changes.

A page sends `{"looking": true}` every few seconds while it can be seen. Any frame gets a "pong".
"""

import time

from games.features.tournaments.hall import Hall, Viewer
from games.features.tournaments.queries import look_up
from games.live.allowances import Allowance
from games.live.hub import hub
from games.live.room import UNKNOWN_MATCH, spawn
from games.live.sockets import SIGNED_OUT, TOO_FAST, SiteConsumer
from games.runtime import events, refusals, threads
from games.services.accounts import session_digest

LOOKING = '{"looking":true}'
LOOKS_FOR_SECONDS = 4


class HallConsumer(SiteConsumer):
    hall: Hall | None = None
    looked_at = float("-inf")

    async def connect(self) -> None:
        self.shown: dict[str, str] = {}
        self.allowance = Allowance(per_second=2, burst=20)
        try:
            night_id = await threads.read(self._identify)
        except refusals.NotFound:
            await self.accept()  # a browser sees the reason only on a socket that was open
            await self.close(UNKNOWN_MATCH)
        except refusals.Refusal:
            await self.close()
        else:
            await self.accept()
            await self.push("pong")
            self.hall = Hall.enter(night_id, self)
            if self.viewer.user_id:
                hub.subscribe(events.user_topic(self.viewer.user_id), self._hear_of_user)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.allowance.spend():
            await self.close(TOO_FAST)
            return
        if text_data and text_data.replace(" ", "") == LOOKING:
            if self.hall and not self.is_looking:
                self.hall.news.set()
            self.looked_at = time.monotonic()
        await self.push("pong")

    @property
    def is_looking(self) -> bool:
        return time.monotonic() - self.looked_at < LOOKS_FOR_SECONDS

    async def show(self, part: str, html: str) -> None:
        if self.shown.get(part) != html:
            self.shown[part] = html
            await self.push(html)

    def leave(self) -> None:
        if self.hall:
            self.hall.watchers.discard(self)
            if self.viewer.user_id:
                hub.unsubscribe(events.user_topic(self.viewer.user_id), self._hear_of_user)

    def _identify(self) -> int:
        self.viewer = Viewer(self.handshake.user_id(), self.handshake.language)
        code = self.scope["url_route"]["kwargs"]["code"]
        return look_up(code, self.handshake.address, self.viewer.user_id)[0].pk

    def _hear_of_user(self, event: events.Event) -> None:
        """Closing reloads the page, which proves again whose it is."""
        is_this_session = event.get("session") == session_digest(self.handshake.session_key)
        if is_this_session or event["type"] == "recheck":
            spawn(self.close(SIGNED_OUT))
