import fcntl
import zlib

from django.conf import settings
from django.core.management import call_command
from django.db import connection


def migrate() -> None:
    """Processes that start together take turns."""
    with open(settings.DATA_DIR / "migrate.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        _advisory("pg_advisory_lock")
        try:
            call_command("migrate", interactive=False, verbosity=0)
        finally:
            _advisory("pg_advisory_unlock")
    connection.close()


def _advisory(function: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [zlib.crc32(b"migrate")])
