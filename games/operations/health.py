"""Whether this process could serve a match just now."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from django.apps import apps
from django.db import DatabaseError, InterfaceError, connection
from django.utils import timezone

from games.models import Pulse
from games.operations.checkup import disk
from games.runtime import trouble
from games.services.locking import writing

STOPPED_AFTER_SECONDS = 15
DISK_FULL = "The disk is full."


def illness() -> str | None:
    """A sentence, or None. While all is well it writes nothing."""
    try:
        if connection.vendor != "sqlite":
            _read_tables(connection)
        elif not disk.has_room((path := Path(connection.settings_dict["NAME"])).parent):
            return DISK_FULL
        else:  # a connection of its own, with no pages cached from before the damage
            with closing(sqlite3.connect(path)) as fresh:
                _read_tables(fresh)
        if trouble.seen.disk_was_full:
            _try_a_write()
    except (DatabaseError, InterfaceError, sqlite3.DatabaseError) as error:
        trouble.note(error)
        return DISK_FULL if trouble.seen.disk_was_full else "The database is away or damaged."
    refereed_at = trouble.seen.refereed_at
    if refereed_at and time.monotonic() - refereed_at > STOPPED_AFTER_SECONDS:
        return "The clocks are stopped."
    return None


def _read_tables(database: Any) -> None:
    """The newest row of each, which is where writes go."""
    tables = [model._meta for model in apps.get_models()]
    newest = "(SELECT count(*) FROM (SELECT * FROM {} ORDER BY {} DESC LIMIT 1) AS newest)"
    parts = (newest.format(table.db_table, table.pk.column) for table in tables)
    with closing(database.cursor()) as cursor:
        cursor.execute(f"SELECT {' + '.join(parts)}")
        cursor.fetchone()


def _try_a_write() -> None:
    with writing():
        Pulse.objects.create(at=timezone.now()).delete()
    trouble.seen.disk_was_full = False
