"""`/ws/inbox/` tells a signed-in page which invitations wait. It takes no frames."""

import asyncio
import json
from contextlib import suppress

from games.features.lobby.display import waiting_codes
from games.live.hub import hub
from games.live.sockets import SIGNED_OUT, SiteConsumer
from games.runtime import events, refusals, threads
from games.services.accounts import session_digest


class InboxConsumer(SiteConsumer):
    user_id: int | None = None
    telling: asyncio.Task[None] | None = None
    signed_out = False

    async def connect(self) -> None:
        with suppress(refusals.StorageTrouble):
            self.user_id = await threads.read(self.handshake.user_id)
        if self.user_id is None:
            await self.close(SIGNED_OUT)
            return
        await self.accept()
        self.news = asyncio.Event()
        self.topic = events.user_topic(self.user_id)
        hub.subscribe(self.topic, self._hear)
        self.telling = asyncio.create_task(self._tell())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.close()

    def leave(self) -> None:
        if self.telling:
            self.telling.cancel()
            hub.unsubscribe(self.topic, self._hear)

    def _hear(self, event: events.Event) -> None:
        # Signing out is announced before the session is deleted.
        self.signed_out |= event.get("session") == session_digest(self.handshake.session_key)
        self.news.set()

    async def _tell(self) -> None:
        while not self.signed_out:
            self.news.clear()
            try:
                codes = await threads.read(self._read)
            except refusals.StorageTrouble:
                await asyncio.sleep(2)
                continue
            if codes is None:
                break
            await self.push(json.dumps(codes))
            await self.news.wait()
        await self.close(SIGNED_OUT)

    def _read(self) -> list[str] | None:
        user_id = self.handshake.user_id()
        return waiting_codes(user_id) if user_id and user_id == self.user_id else None


inbox = InboxConsumer.as_asgi()
