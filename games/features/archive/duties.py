"""Working through the files of several games."""

import asyncio
import time

from games.features.archive.services import batches
from games.runtime import threads


async def import_waiting_games() -> None:
    """It rests as long as it works, which leaves the database to live moves."""
    begun = time.monotonic()
    while await threads.background(batches.import_next):
        await asyncio.sleep(time.monotonic() - begun)
        begun = time.monotonic()
