"""A connection that works through a pooler, and never waits for ever."""

import time
from typing import Any, Self

import psycopg

# A server that is frozen inside a transaction loses its locks after this long,
IDLE_SECONDS = 5
# which is before those who wait for them give up.
ANSWER_SECONDS = 7
# Once one has given up, the others need not find out as slowly.
DOUBTFUL_SECONDS = 1


class SiteConnection(psycopg.Connection[Any]):
    # Set by a server once it has migrated. Commands may take as long as they need.
    has_deadlines = False
    _gave_up_at = -float("inf")

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        session = super().connect(*args, **kwargs)
        if is_pooled(session):
            # Each transaction may reach another backend, which knows nothing of this session.
            session.prepare_threshold = None
        elif cls.has_deadlines:
            session.execute(f"SET idle_in_transaction_session_timeout = '{IDLE_SECONDS}s'")
        return session

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        if not self.has_deadlines:
            return super().wait(gen, *args, **kwargs)
        started = time.monotonic()
        is_doubtful = started - SiteConnection._gave_up_at < ANSWER_SECONDS
        seconds = DOUBTFUL_SECONDS if is_doubtful else ANSWER_SECONDS
        try:
            return super().wait(gen, *args, **kwargs | {"timeout": seconds})
        except psycopg.errors._WaitTimeout:
            if not is_doubtful:
                SiteConnection._gave_up_at = time.monotonic()
            self.pgconn.finish()
            raise psycopg.OperationalError("PostgreSQL does not answer") from None
        except psycopg.errors.IdleInTransactionSessionTimeout:
            # psycopg calls this an internal error, which the site would take for a bug of its own.
            raise psycopg.OperationalError("This server stood still for too long") from None


def is_pooled(session: psycopg.Connection[Any]) -> bool:
    """A pooler such as PgBouncer makes up the process id that it greets a client with."""
    actual = session.execute("SELECT pg_backend_pid()", prepare=False).fetchone()
    return actual is None or actual[0] != session.info.backend_pid
