"""`GET events`. Django checks the request; the stream then runs until the client hangs up."""

import asyncio
import json
from collections import Counter
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from ninja import Router

from games.api import access
from games.api.access import ApiRequest
from games.api.feed import Feed, Message
from games.runtime import limits, refusals
from games.runtime.addresses import address_of

PATH = "/api/v1/events"

router = Router(tags=["Bots"])
_open: Counter[int | str] = Counter()


@dataclass(frozen=True, slots=True)
class Permit:
    feed: Feed
    allowed: dict[int | str, int]

    @property
    def has_room(self) -> bool:
        return all(_open[key] < limits.scaled(most) for key, most in self.allowed.items())


@router.get("events", auth=access.token)
def event_stream(request: ApiRequest) -> HttpResponse:
    """One JSON object a line, for as long as you listen. Each has a `type`.

    `ready` comes first, with your `account`. `challenge` and `match` carry a `match`: first every
    one that is open, then each that changes. `ping` comes every 15 seconds. `closed`, with an
    `error`, ends the stream.
    """
    permit = Permit(
        Feed(request.auth, request.headers["Authorization"]),
        {request.auth.pk: limits.STREAMS_PER_USER, address_of(request): limits.STREAMS_PER_ADDRESS},
    )
    if not permit.has_room:
        raise refusals.TooFast(_("You have too many event streams open. Close one first."), 15)
    getattr(request, "scope", {}).get("permits", []).append(permit)
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return HttpResponse(content_type="application/x-ndjson", headers=headers)


def streaming_events(pages: Any) -> Any:
    """Wraps Django's application: where the view gave a permit, its empty answer stays open."""

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["path"] != PATH:
            await pages(scope, receive, send)
            return
        permits: list[Permit] = []

        async def answer(message: Message) -> None:
            if not permits:
                await send(message)
            elif message["type"] == "http.response.start":
                kept = [pair for pair in message["headers"] if pair[0].lower() != b"content-length"]
                await send(message | {"headers": kept})

        await pages(scope | {"permits": permits}, receive, answer)
        if permits:
            async with asyncio.TaskGroup() as tasks:
                writing = tasks.create_task(_write(permits[0], send))
                await receive()  # the disconnection, which also follows the last line
                writing.cancel()

    return application


async def _write(permit: Permit, send: Any) -> None:
    async def line(message: Message, more: bool = True) -> None:
        body = json.dumps(message, separators=(",", ":")).encode() + b"\n"
        await send({"type": "http.response.body", "body": body, "more_body": more})

    has_room = permit.has_room  # again, since requests that arrive together all pass the view
    _open.update(list(permit.allowed))
    try:
        if not has_room:
            raise refusals.TooFast
        async with aclosing(permit.feed.messages()) as messages:
            async for message in messages:
                await line(message)
    except refusals.Refusal as refusal:
        await line({"type": "closed", "error": refusal.code, "detail": str(refusal.detail)}, False)
    finally:
        for key in permit.allowed:
            _open[key] -= 1
            if not _open[key]:
                del _open[key]
