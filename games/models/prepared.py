"""SQL built once from the models, for the statements that every line needs.

Compiling a queryset costs several times what running these statements does.
"""

import json
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState


class Select:
    """One row of hand-joined tables, as model instances.

    `source` follows FROM, and names each table by its alias in braces.
    """

    def __init__(self, source: str, **tables: type[models.Model]) -> None:
        self._source, self._tables = source, tables

    def first(self, *parameters: Any) -> list[Any]:
        """An instance for each table, or None where there is no row."""
        database = connections[DEFAULT_DB_ALIAS]
        cursor = _cursor(database)
        cursor.execute(self._sql, parameters)
        if not (rows := cursor.fetchall()):  # all, so that SQLite ends the statement
            return [None] * len(self._tables)
        row = rows[0]
        values = iter(json.loads(row[0]) if database.vendor == "sqlite" else row)
        return [_instance(model, values, database) for model in self._tables.values()]

    @cached_property
    def _sql(self) -> str:
        fields = [
            (f'{alias}."{field.column}"', field)
            for alias, model in self._tables.items()
            for field in model._meta.concrete_fields
        ]
        if connections[DEFAULT_DB_ALIAS].vendor == "sqlite":
            # Its driver gives up the interpreter's lock for each column, and has to win it back.
            columns = f"json_array({', '.join(_exact_json(*field) for field in fields)})"
        else:
            columns = ", ".join(column for column, _field in fields)
        names = {alias: f"{model._meta.db_table} {alias}" for alias, model in self._tables.items()}
        return f"SELECT {columns} FROM {self._source.format(**names)}"


def _exact_json(column: str, field: models.Field) -> str:
    """SQLite would round a float to 15 digits."""
    return f"json(lower(quote({column})))" if isinstance(field, models.FloatField) else column


def _instance(model: Any, values: Iterator[Any], database: Any) -> models.Model | None:
    names, converters = _layout(model)
    columns = dict(zip(names, values, strict=False))
    if columns["id"] is None:
        return None
    for name, converter, column in converters:
        columns[name] = converter(columns[name], column, database)
    # As unpickling does. `from_db` would set each field through a descriptor.
    instance: models.Model = model.__new__(model)
    instance.__dict__.update(columns, _state=ModelState())
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
    return instance


@cache
def _layout(model: Any) -> tuple[list[str], list[Any]]:
    fields, database = model._meta.concrete_fields, connections[DEFAULT_DB_ALIAS]
    converters = [
        (field.attname, converter, column)
        for field in fields
        for column in [field.cached_col]
        for converter in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]
    return [field.attname for field in fields], converters


def insert(instance: models.Model) -> None:
    """Like `save()` for a new row, but leaves its id unread."""
    _run(instance, *_insert_statement(type(instance)))


def update(instance: models.Model, *names: str) -> None:
    """Like `save(update_fields=names)`."""
    _run(instance, *_update_statement(type(instance), names))


def _run(instance: models.Model, sql: str, fields: list[Any]) -> None:
    database, held = connections[DEFAULT_DB_ALIAS], vars(instance)
    values = [
        value
        if (value is None or type(value) in (int, str, bool))
        and type(field) is not models.JSONField
        else field.get_db_prep_save(value, database)
        for field in fields
        for value in [held[field.attname]]
    ]
    _cursor(database).execute(sql, values)


def _cursor(database: Any) -> Any:
    """One for as long as the connection lasts: making a cursor costs as much as using it."""
    if database.queries_logged:
        return database.cursor()
    owner, cursor = vars(database).get("prepared_cursor", (None, None))
    if owner is None or owner is not database.connection or not database.in_atomic_block:
        cursor = database.cursor()
        database.prepared_cursor = database.connection, cursor
    return cursor


@cache
def _insert_statement(model: Any) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({blanks})', fields


@cache
def _update_statement(model: Any, names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields = [model._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE id = %s', [*fields, model._meta.pk]
