import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import DatabaseError, connection, transaction

from games.models import Match
from games.models.match import CODE
from games.queries.state import MatchState, load
from games.runtime.refusals import data_refusal

# SQLite has one writer, and its own way of waiting is to sleep and retry. A lock queues instead.
_sqlite_writer = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. Raises `Gone` if a row that it leant on has been deleted meanwhile."""
    turn = _sqlite_writer if connection.vendor == "sqlite" else nullcontext()
    try:
        with turn, transaction.atomic():
            yield
    except DatabaseError as error:
        if refusal := data_refusal(error):
            raise refusal from error
        raise


@contextmanager
def locked(code: str) -> Iterator[MatchState]:
    """A match's current state, which nobody else can change until the block ends."""
    with writing():
        if connection.vendor != "sqlite" and CODE.fullmatch(code):
            # A statement of its own: a join would keep the rows it read before waiting.
            with connection.cursor() as cursor:
                table = Match._meta.db_table
                cursor.execute(f"SELECT 1 FROM {table} WHERE code = %s FOR NO KEY UPDATE", [code])
        yield load(code)


@contextmanager
def exclusive(name: str) -> Iterator[None]:
    """One transaction at a time under this name, across all processes."""
    with writing():
        if connection.vendor != "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(name.encode())])
        yield
