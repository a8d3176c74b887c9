"""What every socket of the site has in common."""

from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from games.live import presence
from games.live.allowances import allowance_of
from games.live.hub import hub
from games.live.identity import Handshake
from games.runtime import events, threads
from games.runtime.refusals import StorageTrouble
from games.runtime.threads import spawn
from games.services.sign_outs import session_digest

SIGNED_OUT = 4401
UNKNOWN_MATCH = 4404
TOO_FAST = 4429


class SiteConsumer(AsyncWebsocketConsumer):
    """Counts against its address's sockets, and refuses other sites' pages.

    It closes when its user signs out. A subclass sets `user_id` before it accepts.
    """

    is_open = False
    user_id: int | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels would make a task for each message, and visit its one database thread first."""
        self.scope, self.base_send = scope, send
        self.handshake = Handshake.of(scope)
        self.visit = presence.Visit(is_program=bool(self.handshake.authorization))
        self.address_allowance = allowance_of(self.handshake.address)
        try:
            with self.address_allowance.socket() as self.is_allowed, suppress(StopConsumer):
                while message := await receive():
                    await getattr(self, get_handler_name(message))(message)
        finally:  # also when the server cancels us, or a handler fails
            self.is_open = False
            self.leave()
            self.visit.end()
            spawn(presence.save())
            if self.user_id:
                hub.unsubscribe(events.user_topic(self.user_id), self.hear_of_user)

    async def websocket_connect(self, message: Any) -> None:
        if self.is_allowed and self.handshake.is_same_site:
            await self.connect()
        else:
            await self.close(SIGNED_OUT if self.is_allowed else TOO_FAST)

    async def accept(self, subprotocol: str | None = None, headers: Any = None) -> None:
        await super().accept(subprotocol, headers)
        self.is_open = True
        if self.user_id:
            hub.subscribe(events.user_topic(self.user_id), self.hear_of_user)

    async def push(self, text: str) -> None:
        if not self.is_open:
            return
        try:
            await self.base_send({"type": "websocket.send", "text": text})
        except Disconnected:  # it is closing, and we have not been told yet
            self.is_open = False

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        self.is_open = False
        await super().close(code)

    def leave(self) -> None:
        """Undo whatever `connect` began."""

    def may_stay(self) -> bool:
        """Asked whenever its user's sessions or rights may have changed. Reads the database."""
        return self.handshake.user_id() == self.user_id

    def hear_of_user(self, event: events.Event) -> None:
        if event["type"] in ("recheck", "maybe_missed"):
            spawn(self._recheck())
        elif event.get("session") == session_digest(self.handshake.session_key):
            spawn(self.close(SIGNED_OUT))

    async def _recheck(self) -> None:
        with suppress(StorageTrouble):
            if not await threads.read(self.may_stay) and self.is_open:
                await self.close(SIGNED_OUT)
