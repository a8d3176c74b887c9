"""Background work, on the test's own database connection."""

import asyncio
from unittest.mock import patch

from asgiref.sync import async_to_sync, sync_to_async

from games.runtime import threads


def on_this_thread(work):
    def submit(_pool, function, args):
        return sync_to_async(function)(*args)

    async def run(*args):
        with patch.object(threads, "_submit", submit):
            return await work(*args)

    return async_to_sync(run)


@on_this_thread
async def empty(channel):
    """Deliver all that is due in the outbox."""
    await channel.deliver()
    await asyncio.gather(*channel._sending)
