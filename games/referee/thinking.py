"""This process's engine pool."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from games.engine.levels import COMPILED_LEVELS
from games.rules import Position
from games.runtime import refusals
from games.workers import Busy, Pool, Priority, WorkerLost
from games.workers.jobs import choose_line

T = TypeVar("T")

THINKING_MILLISECONDS = {"expert": 300, "master": 900}
STAND_IN_LEVEL = "club"
LONGEST_WAIT_SECONDS = 15

# Compiled code is cached beside the engine, or with the site's data if that is read-only.
_cache = {"NUMBA_CACHE_DIR": str(settings.DATA_DIR / "engine-cache")}
pool = Pool(settings.ENGINE_WORKERS, {} if os.access(__file__, os.W_OK) else _cache)


class EngineBusy(refusals.Refusal):
    status, code = 503, "engine_busy"
    detail = _("The engine is warming up or busy. Try again in a few seconds.")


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
    """Always answers: while no worker can, the strongest level that needs none stands in."""
    board, drawn = position.board, position.drawn
    if level in COMPILED_LEVELS:
        if pool.is_warm:
            work = pool.run(
                priority, THINKING_MILLISECONDS[level], choose_line, board, drawn, level
            )
            with suppress(Busy, WorkerLost, TimeoutError):
                return await asyncio.wait_for(work, 5)
        level = STAND_IN_LEVEL
    return await asyncio.to_thread(choose_line, board, drawn, level, 50)
