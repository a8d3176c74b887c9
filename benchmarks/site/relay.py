"""The yardstick: a consumer that passes each move to its room, with no database and no rules."""

import json
import sys
from collections import defaultdict
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from tests.support.processes import ROOT, Process

rooms: dict[str, set["Relay"]] = defaultdict(set)


class Relay(AsyncWebsocketConsumer):
    """As Channels makes it: each message first visits the database thread."""

    async def connect(self) -> None:
        rooms[self.scope["path"]].add(self)
        await self.accept()
        await self.send('<div id="table" data-version="0">')

    async def disconnect(self, code: int) -> None:
        rooms[self.scope["path"]].discard(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        move = json.loads(text_data or "")
        for member in rooms[self.scope["path"]]:
            await member.send(f'<button data-line="{move["line"]}" data-drawn="0">')


class LeanRelay(Relay):
    """Without that visit, which the site's own consumer also skips."""

    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, get_handler_name(message))(message)


class RelayServer(Process):
    def __init__(self, consumer: type[Relay]) -> None:
        super().__init__()
        self.consumer = consumer

    def start(self) -> None:
        command = [sys.executable, "-m", __name__, self.consumer.__name__, str(self.port)]
        self._launch(command, cwd=ROOT)


if __name__ == "__main__":
    settings.configure(MAX_REQUEST_BYTES=1024)
    from config.server import Server

    consumer = {"Relay": Relay, "LeanRelay": LeanRelay}[sys.argv[1]]
    Server(consumer.as_asgi(), "127.0.0.1", int(sys.argv[2]), lambda port: None).run()
