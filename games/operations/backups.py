"""A backup is a SQLite database with the site's own tables, whichever database the site uses.

So an old backup needs no reader of its own: the migrations bring it up to date.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.utils import timezone

from games.models import Pulse
from games.operations import leftovers, occupancy
from games.operations.database import is_newer, migrate, snapshot

FILE = "backup"
BATCH = 2000
# Sessions are signed with the secret key, and a guest has nothing but a session.
KEY_TABLE = "backup_secret_key"
RUNNING = "The site is running. Stop it, restore, then start it again."


class BackupError(Exception):
    """Says what is wrong. Nothing was changed."""


def back_up(target: Path) -> None:
    """The file appears whole or not at all."""
    if target.is_dir():
        raise BackupError(f"{target} is a folder. Give the name of a file.")
    if connection.vendor == "sqlite" and target.resolve() == _live_file().resolve():
        raise BackupError(f"{target} is the site's own database. Give another name.")
    if Pulse._meta.db_table not in connection.introspection.table_names():
        raise BackupError(f"There is no site to back up: {settings.DATA_DIR} has never served one.")
    with leftovers.draft_in(target.parent, ".backup-") as draft:
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        else:
            with _opened(draft), snapshot():
                _copy_tables(DEFAULT_DB_ALIAS, FILE)
        with closing(sqlite3.connect(draft)) as copy, copy:
            copy.execute(f"CREATE TABLE {KEY_TABLE} AS SELECT ? AS value", [settings.SECRET_KEY])
        with open(draft, "rb") as written:
            os.fsync(written.fileno())
        # SQLite would read the log of a database that had this name into the backup.
        Path(f"{target}-wal").unlink(missing_ok=True)
        draft.replace(target)


def restore(source: Path) -> Path | None:
    """Replace the site's data. Returns where what it held before was put, if it held any."""
    with leftovers.draft_in(settings.DATA_DIR, ".restore-") as draft:
        _copy_with_log(source, draft)
        key = _check_and_take_key(draft, source)
        try:
            with occupancy.alone():
                return _put_in_place(draft, key)
        except occupancy.Occupied:
            raise BackupError(RUNNING) from None


def _put_in_place(draft: Path, key: str | None) -> Path | None:
    aside = settings.DATA_DIR / f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"
    with _opened(draft):
        if connection.vendor != "sqlite":
            migrate()
            _set_aside(aside)
            _copy_tables(FILE, DEFAULT_DB_ALIAS)
    if connection.vendor == "sqlite":
        _set_aside(aside)
        _replace_live_file(draft)
    if key:
        key_file = settings.DATA_DIR / "secret-key"
        key_file.touch(0o600)
        key_file.write_text(key)
    return aside if aside.exists() else None


def _live_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def _copy_with_log(source: Path, target: Path) -> None:
    """A site's latest writes are in the log beside its database. Neither original is changed."""
    shutil.copyfile(source, target)
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{source.resolve()}-wal", f"{target}-wal")


def _check_and_take_key(draft: Path, source: Path) -> str | None:
    """A plain copy of a site's database is accepted too. It has no key."""
    try:
        with closing(sqlite3.connect(draft)) as copy, copy:
            if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it fails SQLite's own check")
            applied = set(copy.execute("SELECT app, name FROM django_migrations"))
            if not any(app == "games" for app, _name in applied):
                raise sqlite3.DatabaseError("it has none of the site's tables")
            if is_newer(applied):
                raise BackupError(f"{source} is from a newer Doublecross. Upgrade first.")
            copy.execute(f"CREATE TABLE IF NOT EXISTS {KEY_TABLE} (value)")
            key = copy.execute(f"SELECT max(value) FROM {KEY_TABLE}").fetchone()[0]
            copy.execute(f"DROP TABLE {KEY_TABLE}")
            return key and str(key)
    except sqlite3.DatabaseError as error:
        raise BackupError(f"{source} is damaged, or not a Doublecross backup ({error}).") from error


def _set_aside(aside: Path) -> None:
    try:
        if apps.get_model(settings.AUTH_USER_MODEL).objects.exists():
            back_up(aside)
    except DatabaseError:
        if connection.vendor != "sqlite":
            raise
        with suppress(DatabaseError):
            if not connection.introspection.table_names():
                return
        connection.close()
        with suppress(FileNotFoundError):
            _copy_with_log(_live_file(), aside)  # unreadable, so keep its bytes


def _replace_live_file(draft: Path) -> None:
    connection.close()
    for suffix in ("-wal", "-shm"):
        Path(f"{_live_file()}{suffix}").unlink(missing_ok=True)
    shutil.move(draft, _live_file())


@contextmanager
def _opened(path: Path) -> Iterator[None]:
    """Make a SQLite file the database `FILE`, migrated to this version."""
    wanted = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[FILE] = connections.configure_settings(wanted)[DEFAULT_DB_ALIAS]
    try:
        call_command("migrate", database=FILE, interactive=False, verbosity=0)
        yield
    finally:
        connections[FILE].close()
        del connections[FILE], connections.settings[FILE]


def _copy_tables(source: str, target: str) -> None:
    models, database = apps.get_models(include_auto_created=True), connections[target]
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            rows = model._base_manager.using(source).iterator(BATCH)
            if model._meta.parents:  # which `bulk_create` refuses
                for row in rows:
                    row.save_base(raw=True, force_insert=True, using=target)
            while batch := list(islice(rows, BATCH)):
                model._base_manager.using(target).bulk_create(batch)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
