import fcntl
import zlib
from contextlib import ExitStack, closing

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from games.operations.occupancy import open_transaction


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
