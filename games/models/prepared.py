"""SQL built once from the models, for the statements that every line needs.

Compiling a queryset costs several times what running these statements does.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState

M = TypeVar("M", bound=models.Model)


class Columns(Generic[M]):
    """One model's columns in a hand-joined SELECT, and the way back to an instance."""

    def __init__(self, model: type[M], alias: str) -> None:
        database = connections[DEFAULT_DB_ALIAS]
        fields = model._meta.concrete_fields
        self.model = model
        self._names = [field.attname for field in fields]
        self.width = len(fields)
        self.table = f'"{model._meta.db_table}" {alias}'
        self.sql = ", ".join(f'{alias}."{field.column}"' for field in fields)
        self._converters = [
            (index, converter, field.cached_col)
            for index, field in enumerate(fields)
            for converter in database.ops.get_db_converters(field.cached_col)
        ]

    def instance(self, row: Sequence[Any], begin: int, database: Any) -> M | None:
        """None where an outer join found no row."""
        if row[begin] is None:
            return None
        values = list(row[begin : begin + self.width])
        for index, converter, column in self._converters:
            values[index] = converter(values[index], column, database)
        # As unpickling does. `from_db` would set each field through a descriptor.
        instance = self.model.__new__(self.model)
        instance.__dict__.update(zip(self._names, values, strict=True), _state=ModelState())
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
        return instance


def insert(instance: models.Model) -> None:
    """Like `save()` for a new row, but leaves its id unread."""
    _run(instance, *_insert_statement(type(instance)))


def update(instance: models.Model, *names: str) -> None:
    """Like `save(update_fields=names)`."""
    _run(instance, *_update_statement(type(instance), names))


def _run(instance: models.Model, sql: str, fields: list[Any]) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    values = [
        value if type(value) in (int, str, bool) else field.get_db_prep_save(value, database)
        for field in fields
        for value in [getattr(instance, field.attname)]
    ]
    with database.cursor() as cursor:
        cursor.execute(sql, values)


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
