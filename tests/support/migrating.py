"""Running a released data migration again, on rows that a test made with today's code."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection, transaction
from django.db.migrations import RunPython
from django.db.migrations.executor import MigrationExecutor

LAST_RELEASED = ("games", "0024_note_deadlines_lengths")
# SQLite changes no schema inside a transaction.
migrates = pytest.mark.django_db(transaction=True)


def run_migration(name):
    """Back to the schema that it knows, its data steps, and forwards again."""
    executor = MigrationExecutor(connection)
    newest = executor.loader.graph.leaf_nodes()
    executor.migrate([LAST_RELEASED])
    try:
        apps = executor.loader.project_state(LAST_RELEASED).apps
        with transaction.atomic():
            for operation in import_module(f"games.migrations.{name}").Migration.operations:
                if isinstance(operation, RunPython):
                    operation.code(apps, SimpleNamespace(connection=connection))
    finally:
        MigrationExecutor(connection).migrate(newest)
