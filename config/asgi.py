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

from config.assets import serving_assets  # noqa: E402
from config.pages import Pages  # noqa: E402
from games.api.stream import streaming_events  # noqa: E402
from games.features import declared  # noqa: E402
from games.live import room  # noqa: E402
from games.live.consumer import MatchConsumer  # noqa: E402
from games.live.hub import hub  # noqa: E402
from games.operations import checkpoints, daily_backups, leftovers, occupancy  # noqa: E402
from games.referee import duties  # noqa: E402
from games.runtime import threads  # noqa: E402

SWEEP_SECONDS = 2


async def _no_such_socket(_scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


_http = serving_assets(streaming_events(Pages()))
_sockets = URLRouter(
    [
        path("ws/m/<code>/", MatchConsumer.as_asgi()),
        *declared("urls", "SOCKETS"),
        re_path("", _no_such_socket),  # type: ignore[arg-type]
    ]
)


async def _hold_database() -> None:
    """Again and again, since a restart of PostgreSQL lets go of it."""
    await threads.chore(occupancy.serving.keep)


async def _clear_leftovers() -> None:
    await asyncio.to_thread(leftovers.clear)


@cache
def start_background() -> asyncio.Future[Any]:
    """Daphne sends no lifespan events: `serve` calls this, or else the first request does."""
    work = [duties.run(declared("duties", "DUTIES")), duties.repeat(room.sweep, SWEEP_SECONDS)]
    work.append(duties.repeat(_hold_database, 2))
    work.append(duties.repeat(daily_backups.keep_up, 0))
    work.append(duties.repeat(_clear_leftovers, leftovers.CLEAR_EVERY_SECONDS))
    if threads.ONE_WRITER:
        work.append(duties.repeat(checkpoints.keep_up, checkpoints.CHECK_EVERY_SECONDS))
    if hub.relay:
        work.append(duties.repeat(hub.relay.run, 1))
    return asyncio.gather(*work)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    start_background()
    await (_sockets if scope["type"] == "websocket" else _http)(scope, receive, send)
