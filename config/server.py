"""Daphne, with limits that its command line cannot set."""

import asyncio
import gc
import resource
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from daphne import server
from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

# Frames between the stated limit and this get a reason; larger ones close the socket.
HARD_FRAME_LIMIT = 16 * 1024
MAX_UNREAD_BYTES = 1024 * 1024
TOO_LARGE = b"That is more than this site accepts. A game record may be 1 MB.\n"


class BoundedRequest(WebRequest):
    """Daphne would take in a body of any size before Django could refuse it."""

    received = 0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse each form on the event loop, only for Django to parse it again.
        super().__init__(*args, **kwargs | {"parsePOSTFormSubmission": False})

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._refuse_past_limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._refuse_past_limit(self.received + len(data))
        if self.received <= settings.MAX_REQUEST_BYTES:
            self.received += len(data)
            super().handleContentChunk(data)

    def process(self) -> Any:
        return super().process() if self.received <= settings.MAX_REQUEST_BYTES else None

    def _refuse_past_limit(self, size: int) -> None:
        if size <= settings.MAX_REQUEST_BYTES or self.received > settings.MAX_REQUEST_BYTES:
            return
        self.received = size
        transport = self.channel.transport
        transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: text/plain\r\n"
            b"Content-Length: %d\r\n\r\n%s" % (len(TOO_LARGE), TOO_LARGE)
        )
        # Closing at once could reset the connection before the sender reads the reason.
        server.twisted_loop.call_later(2, transport.abortConnection)


class BoundedSocket(WebSocketProtocol):
    def sendMessage(self, payload: bytes, *args: Any, **kwargs: Any) -> None:
        # Autobahn would apply the limit on what comes in to what goes out.
        self.maxMessagePayloadSize = 0
        try:
            super().sendMessage(payload, *args, **kwargs)
        finally:
            self.maxMessagePayloadSize = HARD_FRAME_LIMIT
        # Twisted buffers without limit for a peer that does not read.
        if self.transport._tempDataLen > MAX_UNREAD_BYTES:
            self.transport.abortConnection()


class Server(server.Server):
    failure: BaseException | None = None

    def __init__(
        self, application: Any, host: str, port: int, ready: Callable[[int], None]
    ) -> None:
        self._ready = ready
        (endpoint,) = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog=1024"],
            ping_interval=15,
            ping_timeout=20,
            websocket_timeout=-1,
            websocket_max_message_size=HARD_FRAME_LIMIT,
            websocket_max_frame_size=HARD_FRAME_LIMIT,
            verbosity=0,
            server_name="Doublecross",
        )

    def run(self) -> None:
        allow_many_sockets()
        # What start-up loaded stays for good; not scanning it keeps collections short.
        gc.collect()
        gc.freeze()
        # A full collection stops every match for as long as it takes to scan every socket.
        gc.set_threshold(5000, 5, 10)
        # A move takes the interpreter's lock a dozen times, and waits this long for a busy page.
        sys.setswitchinterval(0.0005)
        asyncio.set_event_loop(server.twisted_loop)
        super().run()

    def listen_success(self, port: Any) -> None:
        build = self.http_factory.buildProtocol

        def build_bounded(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = BoundedRequest
            return protocol

        self.http_factory.buildProtocol = build_bounded
        self.ws_factory.protocol = BoundedSocket
        server.twisted_loop.call_soon(self._ready, port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.value
        self.stop()


def allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
