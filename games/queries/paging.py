from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)

MAX_PAGE = 100_000


@dataclass(frozen=True, slots=True)
class Page(Generic[M]):
    rows: list[M]
    number: int
    offset: int
    has_next: bool


def page_of(rows: QuerySet[M], asked: object, size: int) -> Page[M]:
    """One extra row says whether more follow; counting them all would grow with the table."""
    text = str(asked)
    number = min(max(int(text), 1), MAX_PAGE) if text.isdecimal() and len(text) < 12 else 1
    offset = (number - 1) * size
    found = list(rows[offset : offset + size + 1])
    return Page(found[:size], number, offset, len(found) > size)
