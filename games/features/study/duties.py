"""Working on reviews in the engine's pool, below everything that somebody is waiting for."""

import asyncio
from contextlib import suppress

from django.utils import timezone

from games.coach.reviewing import ONE_PROOF, advance
from games.features.study.services import reviews
from games.referee.thinking import pool
from games.runtime import threads
from games.workers import Busy, Priority, WorkerLost


async def work_through() -> None:
    """Returns when no review is due."""
    while pool.is_warm and (review := await threads.read(reviews.next_due, timezone.now())):
        if not await threads.write(reviews.claim, review, timezone.now()):
            continue
        with suppress(Busy, WorkerLost):  # its lease runs out, and it falls due again
            progress = await pool.run(
                Priority.BACKGROUND, ONE_PROOF, advance, review.round.position, review.progress
            )
            await asyncio.to_thread(review.remember, progress)
            await threads.write(reviews.store, review)


DUTIES = [(work_through, 0.4)] * max(1, pool.size - 1)
