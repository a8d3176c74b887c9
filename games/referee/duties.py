"""Everything a server process does in the background."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from django.utils import timezone

from games.features.study import duties as reviews
from games.features.tournaments import duties as club_nights
from games.features.tournaments.services.nights import forget_unstarted
from games.referee.deadlines import Deadlines
from games.referee.thinking import pool
from games.runtime import threads
from games.runtime.refusals import StorageTrouble
from games.services.cleanup import clean_up

logger = logging.getLogger(__name__)

Duty = Callable[[], Awaitable[object]]


async def repeat(duty: Duty, pause_seconds: float) -> None:
    """Run a duty for ever, pausing after each run, whether it worked or not."""
    while True:
        try:
            await duty()
        except StorageTrouble:
            pass  # the clocks' loop reports it once
        except Exception:
            logger.exception("A background duty failed")
        await asyncio.sleep(pause_seconds)


async def run() -> None:
    await asyncio.gather(
        repeat(pool.serve, 1),
        repeat(Deadlines().watch, 1),
        *(repeat(reviews.work_through, 0.4) for _ in range(pool.size - 1)),
        repeat(club_nights.pair_waiting_players, 1),
        repeat(lambda: threads.read(forget_unstarted, timezone.now()), 3600),
        repeat(lambda: threads.read(clean_up, timezone.now()), 600),
    )
