"""Features' first migrations only declare tables that the core's migrations made."""

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.operations.database import is_newer
from tests.support.migrating import LAST_RELEASED, migrates

OURS = [model for model in apps.get_models() if model.__module__.startswith("games.")]


@pytest.mark.parametrize("model", OURS, ids=lambda model: model._meta.label)
def test_a_table_is_as_its_model_declares(db, model):
    meta, fields = model._meta, model._meta.local_fields
    with connection.cursor() as cursor:
        columns = connection.introspection.get_table_description(cursor, meta.db_table)
        found = connection.introspection.get_constraints(cursor, meta.db_table)
    assert {it.name: it.null_ok for it in columns} == {it.column: it.null for it in fields}
    assert {it.name for it in (*meta.constraints, *meta.indexes)} <= set(found)
    targets = {it["columns"][0]: it["foreign_key"][0] for it in found.values() if it["foreign_key"]}
    related = [field for field in fields if field.is_relation]
    assert targets == {field.column: field.related_model._meta.db_table for field in related}
    leading = {it["columns"][0] for it in found.values() if it["index"] or it["unique"]}
    assert {it.column for it in fields if it.db_index and not it.primary_key} <= leading


@migrates
@pytest.mark.slow
def test_a_permission_moves_with_its_table(ada):
    permission = Permission.objects.get(codename="view_report")
    ada.user_permissions.add(permission)
    executor = MigrationExecutor(connection)
    executor.migrate([LAST_RELEASED])
    held_before = Permission.objects.get(pk=permission.pk).content_type.app_label
    MigrationExecutor(connection).migrate(executor.loader.graph.leaf_nodes())
    assert (held_before, ada.get_all_permissions()) == ("games", {"moderation.view_report"})


@pytest.mark.parametrize(("app", "newer"), [("study", True), ("unheard_of", True), ("auth", False)])
def test_a_later_release_is_known_by_any_of_its_apps(app, newer):
    assert is_newer([LAST_RELEASED, (app, "0099_future")]) == newer
