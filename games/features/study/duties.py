"""Reviews and long thinks, in the engine's pool, below everything that somebody is waiting for."""

import asyncio
import logging
import time
from contextlib import suppress

from django.utils import timezone

from games.coach.pondering import ONE_THOUGHT, ponder
from games.coach.reviewing import ONE_PROOF, SKIM, advance, skim
from games.features.study import insights
from games.features.study.models import StoredReview, Thought
from games.features.study.queries import is_review_awaited
from games.features.study.services import reviews, thoughts
from games.referee.thinking import pool
from games.runtime import threads
from games.workers import Busy, Priority, WorkerLost

logger = logging.getLogger(__name__)

# Unasked reviews rest this many times as long as they worked.
REST = 2
SWEEP_SECONDS = 120


async def work_through() -> None:
    """Returns when no review that somebody asked for is due."""
    while pool.is_warm and (review := await threads.write(reviews.take, timezone.now())):
        await _do_a_stretch(review)


async def think_longer() -> None:
    while pool.is_warm and (thought := await threads.write(_take_thought)):
        position = thought.position
        found = thought.found(position.turn)
        with suppress(Busy, WorkerLost):  # its lease runs out, and it falls due again
            pondering = await pool.run(Priority.BACKGROUND, ONE_THOUGHT, ponder, position, found)
            await threads.write(thoughts.store, thought, position, pondering)


async def use_idle_time() -> None:
    while pool.is_warm and (review := await threads.write(_take_unasked)):
        begun = time.monotonic()
        await _do_a_stretch(review)
        await asyncio.sleep(REST * (time.monotonic() - begun))


async def sweep() -> None:
    """It waits first, so that a server has started in peace."""
    await asyncio.sleep(SWEEP_SECONDS)
    if rounds := await threads.background(insights.lately_finished):
        await threads.write(reviews.leave_for_idle_time, rounds)


def _take_unasked() -> StoredReview | None:
    is_busy = is_review_awaited() or Thought.objects.filter(due_at__isnull=False).exists()
    return None if is_busy else reviews.take(timezone.now(), is_wanted=False)


def _take_thought() -> Thought | None:
    is_due = Thought.objects.filter(due_at__lte=timezone.now()).exists()
    return thoughts.take(timezone.now()) if is_due and not is_review_awaited() else None


async def _do_a_stretch(review: StoredReview) -> None:
    """If it fails, the lease runs out and the review falls due again, a few times."""
    work, milliseconds = (advance, ONE_PROOF) if review.is_wanted else (skim, SKIM)
    try:
        progress = await pool.run(
            Priority.BACKGROUND, milliseconds, work, review.round.position, review.progress
        )
        await asyncio.to_thread(review.remember, progress)
    except Busy:
        await threads.write(reviews.put_off, review)
    except Exception:
        logger.exception("A stretch of review %s failed", review.pk)
    else:
        await threads.write(reviews.store, review)
