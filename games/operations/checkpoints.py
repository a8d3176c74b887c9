"""Moving SQLite's log into its database, at a moment when nothing can write.

Before 3.51.3, a write that begins just as a checkpoint does can corrupt the file ("The WAL-Reset
Bug" in SQLite's wal.html). An automatic checkpoint runs after its commit has let go of the write
lock, so the settings turn those off. The only other kind, on closing, locks the whole file.
"""

import os
import sqlite3
from contextlib import closing, suppress

from django.conf import settings
from django.db import connection

from games.runtime import threads
from games.services.locking import writing

CHECK_EVERY_SECONDS = 0.25


def checkpoint() -> None:
    """One connection holds the write lock, which bars it from checkpointing. So another does."""
    path = connection.settings_dict["NAME"]
    with connection.wrap_database_errors, closing(sqlite3.connect(path)) as other, writing():
        other.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


async def keep_up() -> None:
    """The first write after a checkpoint cuts the log back to its limit."""
    log = f"{os.path.realpath(settings.DATABASES['default']['NAME'])}-wal"
    with suppress(FileNotFoundError):
        if os.path.getsize(log) > settings.SQLITE_LOG_BYTES:
            await threads.write(checkpoint)
