"""The site as an ASGI application, with the background work that goes with it."""

import asyncio
import os
from functools import cache
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from channels.routing import URLRouter  # noqa: E402
from django.urls import path, re_path  # noqa: E402

from config import duties  # noqa: E402
from config.assets import serving_assets  # noqa: E402
from config.pages import Pages  # noqa: E402
from games.api.stream import streaming_events  # noqa: E402
from games.features.tournaments.socket import TournamentConsumer  # noqa: E402
from games.live.match_socket import MatchConsumer  # noqa: E402
from games.live.page_socket import InboxConsumer, PageConsumer  # noqa: E402


async def _no_such_socket(_scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


_http = serving_assets(streaming_events(Pages()))
_sockets = URLRouter(
    [
        path("ws/m/<code>/", MatchConsumer.as_asgi()),
        path("ws/page/", PageConsumer.as_asgi()),
        path("ws/inbox/", InboxConsumer.as_asgi()),
        path("ws/t/<code>/", TournamentConsumer.as_asgi()),
        re_path("", _no_such_socket),  # type: ignore[arg-type]
    ]
)


@cache
def start_background() -> asyncio.Future[Any]:
    """Daphne sends no lifespan events: `serve` calls this, or else the first request does."""
    return asyncio.ensure_future(duties.run())


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    start_background()
    await (_sockets if scope["type"] == "websocket" else _http)(scope, receive, send)
