"""This process's engine pool."""

import asyncio
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from games.engine.levels import COMPILED_LEVELS, STRONGEST_LEVEL
from games.rules import Position
from games.runtime import refusals
from games.workers import Busy, Pool, Priority, WorkerLost
from games.workers.jobs import choose_line

T = TypeVar("T")

# The others stop long before this, at a limit of their own. With less they would play worse.
THINKING_MILLISECONDS = dict.fromkeys(COMPILED_LEVELS, 2000) | {STRONGEST_LEVEL: 900}
MASTERS_LEAST_MILLISECONDS = 50
STAND_IN_LEVEL = "club"
LONGEST_WAIT_SECONDS = 15
HINT_WAIT_SECONDS = 8

# Compiled code is cached beside the engine, or with the site's data if that is read-only.
_cache = {"NUMBA_CACHE_DIR": str(settings.DATA_DIR / "engine-cache")}
pool = Pool(
    settings.ENGINE_WORKERS,
    {} if os.access(__file__, os.W_OK) else _cache,
    settings.ENGINE_IDLE_SECONDS,
)


class EngineBusy(refusals.Refusal):
    status, code = 503, "engine_busy"
    detail = _("The engine is warming up or busy. Try again in a few seconds.")


def prepare_for(levels: Iterable[str]) -> None:
    """Wake a worker now if one of these levels will need it. Any thread may call this."""
    if any(level in COMPILED_LEVELS for level in levels):
        pool.wake()


async def ask(milliseconds: int, function: Callable[..., T], *args: Any) -> T:
    """Engine work that a person is waiting for. Raises `EngineBusy`."""
    if not pool.is_warm:
        raise EngineBusy
    try:
        work = pool.run(Priority.INTERACTIVE, milliseconds, function, *args)
        return await asyncio.wait_for(work, LONGEST_WAIT_SECONDS)
    except (Busy, WorkerLost, TimeoutError):
        raise EngineBusy from None


async def best_line(position: Position, level: str, priority: Priority = Priority.LIVE) -> int:
    """That level's own line, however long a worker takes to come."""
    board, drawn, boxes = position.board, position.drawn, position.boxes
    if level not in COMPILED_LEVELS:
        return await asyncio.to_thread(choose_line, board, drawn, level, 0, seats=len(boxes))
    milliseconds = THINKING_MILLISECONDS[level]
    least = MASTERS_LEAST_MILLISECONDS if level == STRONGEST_LEVEL else milliseconds
    # A hint is not told the score, so that it is never a trap which costs boxes.
    lead = 2 * boxes[position.turn] - sum(boxes) if priority == Priority.LIVE else None
    work = partial(choose_line, lead=lead)
    while True:
        with suppress(Busy, WorkerLost):
            return await pool.run(priority, milliseconds, work, board, drawn, level, least=least)
        await asyncio.sleep(0.1)


async def hint(position: Position) -> tuple[int, str]:
    """A line and the level that chose it: the strongest, unless no worker can answer in time."""
    if pool.is_warm and len(position.boxes) == 2:
        with suppress(TimeoutError):
            work = best_line(position, STRONGEST_LEVEL, Priority.INTERACTIVE)
            return await asyncio.wait_for(work, HINT_WAIT_SECONDS), STRONGEST_LEVEL
    return await best_line(position, STAND_IN_LEVEL), STAND_IN_LEVEL
