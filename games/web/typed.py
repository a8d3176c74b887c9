"""Values as they arrive in an address or a form."""

import re
from typing import TypeVar

from django.http import QueryDict

T = TypeVar("T")
MAX_TYPED = 200


def whole_number(fields: QueryDict, name: str, default: T) -> int | T:
    text = fields.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 9 else default


def code_in(typed: str, prefix: str) -> str:
    """A code as people type it, or from a whole pasted link in which it follows `prefix`."""
    return re.sub(r"[\W_]", "", typed.lower().rpartition(prefix)[2].partition("/")[0])
