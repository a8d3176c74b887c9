"""`/ws/inbox/` tells a signed-in page which invitations wait. It takes no frames."""

import asyncio
import json
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected

from games.features.lobby.display import waiting_codes
from games.live.allowances import household
from games.live.consumer import SIGNED_OUT, TOO_FAST
from games.live.hub import hub
from games.live.identity import Handshake
from games.runtime import events, refusals, threads
from games.services.accounts import session_digest


async def inbox(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    handshake, user_id = Handshake.of(scope), None
    with household(handshake.address).socket() as is_allowed:
        if is_allowed and handshake.is_same_site:
            with suppress(refusals.StorageTrouble):
                user_id = await threads.read(handshake.user_id)
        if user_id is None:
            await send({"type": "websocket.close", "code": SIGNED_OUT if is_allowed else TOO_FAST})
            return
        await send({"type": "websocket.accept"})
        await _Inbox(handshake, user_id).serve(receive, send)


class _Inbox:
    def __init__(self, handshake: Handshake, user_id: int) -> None:
        self.handshake, self.user_id = handshake, user_id
        self.news = asyncio.Event()
        self.signed_out = False

    async def serve(self, receive: Any, send: Any) -> None:
        topic = events.user_topic(self.user_id)
        hub.subscribe(topic, self._hear)
        telling = asyncio.create_task(self._tell(send))
        try:
            if (await receive())["type"] == "websocket.receive":
                await send({"type": "websocket.close"})
        finally:
            telling.cancel()
            hub.unsubscribe(topic, self._hear)

    def _hear(self, event: events.Event) -> None:
        # Signing out is announced before the session is deleted.
        self.signed_out |= event.get("session") == session_digest(self.handshake.session_key)
        self.news.set()

    async def _tell(self, send: Any) -> None:
        while not self.signed_out:
            self.news.clear()
            try:
                codes = await threads.read(self._read)
            except refusals.StorageTrouble:
                await asyncio.sleep(2)
                continue
            if codes is None:
                break
            with suppress(Disconnected):
                await send({"type": "websocket.send", "text": json.dumps(codes)})
            await self.news.wait()
        await send({"type": "websocket.close", "code": SIGNED_OUT})

    def _read(self) -> list[str] | None:
        return waiting_codes(self.user_id) if self.handshake.user_id() == self.user_id else None
