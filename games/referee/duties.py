"""Everything a server process does in the background."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable

from django.conf import settings
from django.utils import timezone

from games.referee import post
from games.referee.deadlines import Deadlines
from games.referee.thinking import pool
from games.runtime import threads
from games.runtime.refusals import StorageTrouble
from games.services import mail, ratings
from games.services.cleanup import clean_up

logger = logging.getLogger(__name__)

Duty = Callable[[], Awaitable[object]]


async def repeat(duty: Duty, pause_seconds: float) -> None:
    """Run a duty for ever, pausing after each run, whether it worked or not."""
    while True:
        try:
            await duty()
        except StorageTrouble:
            pass  # logged where it was raised
        except Exception:
            logger.exception("A background duty failed")
        await asyncio.sleep(pause_seconds)


async def run(more: Iterable[tuple[Duty, float]] = ()) -> None:
    """`more` are the features' duties, each with its pause in seconds."""
    await asyncio.gather(
        repeat(pool.serve, 1),
        repeat(Deadlines().watch, 1),
        repeat(lambda: threads.chore(clean_up, timezone.now()), 600),
        repeat(lambda: threads.chore(ratings.age_absent, timezone.now()), 60),
        repeat(
            lambda: post.deliver(mail.CHANNEL, mail.send), 0.5 if settings.MAIL_ENABLED else 600
        ),
        *(repeat(duty, pause) for duty, pause in more),
    )
