"""Servers share a lock on their database, and `restore` needs it alone.

The system lets go of a lock when its process ends, and only then: a paused server still holds it.
"""

import fcntl
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from django.conf import settings
from django.db import connection

KEY = zlib.crc32(b"serving")


class Occupied(Exception):
    """Somebody else holds the lock."""


class Hold:
    def __init__(self, shared: bool) -> None:
        self._shared = shared
        self._file: IO[str] | None = None
        self._session: Any = None

    def keep(self) -> None:
        """Take the lock, or take it again if PostgreSQL has restarted. Raises `Occupied`."""
        if self._file is None:
            self._file = self._lock_file()
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors:
                self._lock_postgres()

    def release(self) -> None:
        for held in filter(None, (self._session, self._file)):
            held.close()
        self._session = self._file = None

    def _lock_file(self) -> IO[str]:
        is_file = connection.vendor == "sqlite"
        beside = connection.settings_dict["NAME"] if is_file else settings.DATA_DIR / "site"
        file = open(f"{os.path.realpath(beside)}.lock", "a")  # noqa: SIM115
        try:
            fcntl.flock(file, (fcntl.LOCK_SH if self._shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
        except BlockingIOError:
            file.close()
            raise Occupied from None
        return file

    def _lock_postgres(self) -> None:
        import psycopg

        if self._session is not None:
            with suppress(psycopg.Error):
                self._session.execute("SELECT 1")
                return
            self._session.close()
            self._session = None
        session = open_transaction()
        function = "pg_try_advisory_xact_lock" + "_shared" * self._shared
        if session.execute(f"SELECT {function}({KEY})").fetchone() != (True,):
            session.close()
            raise Occupied
        self._session = session


serving = Hold(shared=True)


@contextmanager
def alone() -> Iterator[None]:
    """No server runs or starts during the block. Raises `Occupied`."""
    hold = Hold(shared=False)
    try:
        hold.keep()
        yield
    finally:
        hold.release()


def open_transaction() -> Any:
    """A connection to hold a lock on. Only a transaction stays on one backend of a pooler."""
    kind = connection.settings_dict["OPTIONS"]["pool"]["connection_class"]
    session = kind.connect(**connection.get_connection_params() | {"autocommit": True})
    session.prepare_threshold = None
    session.execute("BEGIN")
    session.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
    return session
