"""Everything that a server does unasked, each with its pause in seconds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from django.conf import settings
from django.utils import timezone

from games.features.archive.duties import import_waiting_games
from games.features.archive.services import batches
from games.features.classes.services import classrooms
from games.features.notifications import push
from games.features.notifications import services as subscriptions
from games.features.study import duties as study
from games.features.study.services import thoughts
from games.features.tournaments.duties import direct_tournaments
from games.features.tournaments.services import hosting
from games.live import page_socket, presence, room
from games.live.hub import hub
from games.operations import daily_backups, database, leftovers, occupancy
from games.referee.deadlines import Deadlines
from games.referee.delivery import Channel
from games.referee.thinking import pool
from games.runtime import threads
from games.runtime.refusals import StorageTrouble
from games.services import cleanup, mail, ratings

logger = logging.getLogger(__name__)

Duty = Callable[[], Awaitable[object]]
HOUR = 3600


def _duties() -> Iterator[tuple[Duty, float]]:
    yield pool.serve, 1
    yield Deadlines().watch, 1
    yield presence.keep_up, 1
    yield presence.renew, 5
    yield room.sweep, 2
    yield page_socket.sweep, 2
    yield Channel(mail.CHANNEL, mail.prepare).deliver, 0.5 if settings.MAIL_ENABLED else 600
    yield lambda: threads.background(cleanup.clean_up, timezone.now()), 600
    yield lambda: threads.background(ratings.age_absent, timezone.now()), 60

    for _reviewer in range(max(1, pool.size - 1)):
        yield study.work_through, 0.4
    yield study.think_longer, 0.5
    yield study.use_idle_time, 2
    yield study.sweep, 0
    yield lambda: threads.background(thoughts.forget_estimates, timezone.now()), HOUR
    yield import_waiting_games, 1
    yield lambda: threads.background(batches.forget_old, timezone.now()), HOUR
    yield push.channel.deliver, 1
    yield partial(threads.background, subscriptions.forget_ended), HOUR
    yield direct_tournaments, 1
    yield lambda: threads.background(hosting.forget_unstarted, timezone.now()), HOUR
    yield partial(threads.background, classrooms.clear_untaught), HOUR

    # Again and again, since a restart of PostgreSQL lets go of it.
    yield partial(threads.background, occupancy.serving.keep), 2
    yield daily_backups.keep_up, 0
    yield partial(asyncio.to_thread, leftovers.clear), leftovers.CLEAR_EVERY_SECONDS
    if threads.ONE_WRITER:
        yield database.keep_up, database.CHECK_EVERY_SECONDS
    if hub.relay:
        yield hub.relay.run, 1


async def run() -> None:
    await asyncio.gather(*(_repeat(duty, pause) for duty, pause in _duties()))


async def _repeat(duty: Duty, pause_seconds: float) -> None:
    """For ever, whether it worked or not."""
    while True:
        try:
            await duty()
        except StorageTrouble:
            pass  # logged where it was raised
        except Exception:
            logger.exception("A background duty failed")
        await asyncio.sleep(pause_seconds)
