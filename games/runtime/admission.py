"""Each address has a few requests worked on at once, so a flood queues only behind itself."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache

from games.runtime import limits
from games.runtime.refusals import TooFast


@dataclass(slots=True)
class _Lane:
    places: asyncio.Semaphore = field(
        default_factory=lambda: asyncio.Semaphore(limits.REQUESTS_AT_ONCE)
    )
    unanswered: int = 0


_lanes: dict[str, _Lane] = {}
_give_up_place: ContextVar[Callable[[], None]] = ContextVar("give_up_place")


@asynccontextmanager
async def admitted(address: str) -> AsyncIterator[None]:
    """Waits for one of the address's places. Raises `TooFast` if too many wait already."""
    lane = _lanes.get(address) or _lanes.setdefault(address, _Lane())
    if lane.unanswered >= limits.scaled(limits.UNANSWERED_REQUESTS):
        raise TooFast
    lane.unanswered += 1
    try:
        await lane.places.acquire()
        release_once = cache(lane.places.release)
        _give_up_place.set(release_once)
        try:
            yield
        finally:
            release_once()
    finally:
        lane.unanswered -= 1
        if not lane.unanswered:
            del _lanes[address]


def step_aside() -> None:
    """For a request that is about to wait rather than work. Call it on the event loop."""
    if give_up := _give_up_place.get(None):
        give_up()
