"""Work that any server may do: a row with a `due_at`.

Taking it moves `due_at` ahead, so if its server dies, it simply falls due again.
"""

from datetime import datetime, timedelta
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.utils import timezone

from games.services.locking import writing

M = TypeVar("M", bound=Model)


def take(rows: QuerySet[M], now: datetime, lease: timedelta, **changes: Any) -> M | None:
    """The first of these rows that is due, as it was before `changes`. No other server has it."""
    while row := rows.filter(due_at__lte=now).first():
        if release(row, max(now, timezone.now()) + lease, **changes):
            return row
    return None


def release(row: Any, due_at: datetime | None, **changes: Any) -> bool:
    """Say when it falls due again, if ever. Does nothing if another server has taken it over."""
    with writing():
        own = type(row)._base_manager.filter(pk=row.pk, due_at=row.due_at)
        if is_own := bool(own.update(due_at=due_at, **changes)):
            row.due_at = due_at
        return is_own
