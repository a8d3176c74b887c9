from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection


def run_migration(name):
    """Its data steps, on the test's own database."""
    for operation in import_module(f"games.migrations.{name}").Migration.operations:
        operation.code(apps, SimpleNamespace(connection=connection))
