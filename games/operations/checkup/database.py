import os
import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader

from games.operations.checkup import disk
from games.operations.database import is_newer

# What libpq says, and what it means. The first that fits is taken.
POSTGRES_CAUSES = {
    "no password supplied": "PostgreSQL wants a password: put it in DATABASE_URL.",
    "authentication failed": (
        "PostgreSQL refused the user or password: correct them in DATABASE_URL."
    ),
    "no pg_hba.conf entry": (
        "PostgreSQL's pg_hba.conf does not let this user in from here: add a line for it, or"
        " set the sslmode that it requires in DATABASE_URL."
    ),
    'role "': "PostgreSQL has no such user: make it with createuser, or correct DATABASE_URL.",
    "does not exist": (
        "PostgreSQL has no database named {name}: make it with createdb, or correct DATABASE_URL."
    ),
    "no such database": (
        "The pooler has no database named {name}: list it there, or correct DATABASE_URL."
    ),
    "invalid sslmode": (
        "DATABASE_URL has an unknown sslmode: use disable, prefer, require or verify-full."
    ),
    "does not support ssl": (
        "The sslmode in DATABASE_URL requires TLS, which PostgreSQL does not offer: turn ssl on"
        " there, or lower sslmode."
    ),
    "certificate": (
        "PostgreSQL's TLS certificate cannot be verified: give sslrootcert in DATABASE_URL, or"
        " lower sslmode."
    ),
    "on socket": (
        "No PostgreSQL answers on the socket in {host}: start it, or name its socket's folder"
        " in DATABASE_URL."
    ),
    "resolve": "PostgreSQL's host {host} is unknown: correct it in DATABASE_URL.",
    "translate host": "PostgreSQL's host {host} is unknown: correct it in DATABASE_URL.",
    "connection refused": (
        "No PostgreSQL listens at {host}:{port}: start it, or correct DATABASE_URL."
    ),
    "timeout": (
        "PostgreSQL at {host}:{port} does not answer: check that it runs and that no firewall"
        " is in the way."
    ),
    "too many": "PostgreSQL has no connection to spare: raise max_connections.",
    "invalid connection option": (
        "DATABASE_URL has an option that PostgreSQL does not know: remove it."
    ),
}
NOT_UTF8 = "The database's encoding is {}: make a new one with createdb -E UTF8 -T template0."
NOT_OWNER = "The user in DATABASE_URL may not create tables: make it the database's owner."
DAMAGED = "{} is damaged, or is no SQLite database: put a backup in its place with restore."
NEWER = "The database is from a newer Doublecross: upgrade, or restore a backup of this version."


def reachable() -> str | None:
    return _sqlite_opens() if connection.vendor == "sqlite" else _postgres_answers()


def sound() -> str | None:
    """On SQLite this reads the whole file."""
    if connection.vendor == "sqlite":
        if not _file().exists():
            return None
        if not is_whole(_file()):
            return DAMAGED.format(_file())
    try:
        loader = MigrationLoader(connection)
    except DatabaseError as error:
        return f"The database cannot be read ({error}): put a backup in its place with restore."
    return NEWER if is_newer(loader.applied_migrations) else None


def is_whole(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path)) as database:
            return bool(database.execute("PRAGMA quick_check").fetchone() == ("ok",))
    except sqlite3.DatabaseError:
        return False


def _file() -> Path:
    return Path(connection.settings_dict["NAME"])


def _sqlite_opens() -> str | None:
    if mistake := disk.writable(_file().parent):
        return mistake
    if not _file().exists():
        return None
    if not os.access(_file(), os.R_OK | os.W_OK):
        return f"This user may not write to {_file()}: change the file's owner."
    try:
        with closing(sqlite3.connect(_file(), timeout=20)) as database:
            database.execute("SELECT count(*) FROM sqlite_master")
    except sqlite3.OperationalError as error:
        return f"{_file()} cannot be opened ({error}): check its disk, and what else has it open."
    except sqlite3.DatabaseError:
        return DAMAGED.format(_file())
    return None


def _postgres_answers() -> str | None:
    """Directly, since the pool keeps the reason to itself."""
    import psycopg

    owns = "SELECT has_schema_privilege(current_schema(), 'CREATE')"
    try:
        with psycopg.connect(**connection.get_connection_params()) as session:
            encoding = session.info.parameter_status("server_encoding")
            may_create = session.execute(owns).fetchone() == (True,)
    except psycopg.Error as error:
        return _explain(str(error))
    if encoding != "UTF8":
        return NOT_UTF8.format(encoding)
    return None if may_create else NOT_OWNER


def _explain(message: str) -> str:
    told = connection.settings_dict
    host = told["HOST"] or told["OPTIONS"].get("host") or "the usual folder"
    for words, sentence in POSTGRES_CAUSES.items():
        if words in message.lower():
            return sentence.format(name=told["NAME"], host=host, port=told["PORT"] or 5432)
    reason = message.splitlines()[0].replace(told["PASSWORD"] or "\0", "…")
    return f"PostgreSQL cannot be used ({reason}): check DATABASE_URL."
