"""The database as a whole: migrating it, reading it at one moment, and SQLite's checkpoints."""

import fcntl
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from games.operations.occupancy import open_transaction
from games.runtime import threads
from games.services.locking import writing

CHECK_EVERY_SECONDS = 0.25


def migrate() -> None:
    """Processes that start together take turns."""
    with open(settings.DATA_DIR / "migrate.lock", "w") as lock, ExitStack() as held:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors:
                session = held.enter_context(closing(open_transaction()))
                session.execute(f"SELECT pg_advisory_xact_lock({zlib.crc32(b'migrate')})")
        call_command("migrate", interactive=False, verbosity=0)
    connection.close()


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read in the block sees one moment, and play goes on meanwhile."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:  # `atomic` would take SQLite's write lock
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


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


def is_newer(applied: Iterable[tuple[str, str]]) -> bool:
    """Whether a later release made any of these migrations, perhaps for an app of its own."""
    djangos = {app.label for app in apps.get_app_configs() if not app.name.startswith("games")}
    unknown = set(applied) - set(MigrationLoader(None).disk_migrations)
    return any(app not in djangos for app, _name in unknown)
