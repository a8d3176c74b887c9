from collections.abc import Iterable
from typing import Any, Self

from django.db import models


class SavesChanges(models.Model):
    """`save()` writes only the columns that were changed since the row was read.

    Django's forms, admin and commands save a whole user, which would undo a rating or a ban that
    was stored meanwhile.
    """

    _stored: dict[str, Any] = {}

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._stored and self.pk and not args and not any(kwargs.values()):
            changed = (name for name, value in self._columns() if value != self._stored.get(name))
            kwargs.setdefault("update_fields", list(changed))
        super().save(*args, **kwargs)
        self._note_stored(kwargs.get("update_fields"))

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        row = super().from_db(*args, **kwargs)
        row._note_stored()
        return row

    def refresh_from_db(
        self, using: str | None = None, fields: Any = None, from_queryset: Any = None
    ) -> None:
        super().refresh_from_db(using, fields, from_queryset)
        self._note_stored(fields)

    def _columns(self) -> list[tuple[str, Any]]:
        names = (field.attname for field in self._meta.concrete_fields if not field.primary_key)
        return [(name, self.__dict__[name]) for name in names if name in self.__dict__]

    def _note_stored(self, only: Iterable[str] | None = None) -> None:
        seen = {name: value for name, value in self._columns() if only is None or name in only}
        self._stored = self._stored | seen
