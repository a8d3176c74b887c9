"""Reading what a browser sends."""

import json
import re
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.runtime import limits
from games.runtime.refusals import Malformed

NOT_A_FRAME = _("A message is a JSON object of at most 1 KB.")
NOT_A_MOVE = _("A move needs a whole number for each of round, ply and line.")
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,9}")


def parse(text: str | None, most_bytes: int = limits.MAX_FRAME_BYTES) -> dict[str, Any]:
    if text is None or len(text) > most_bytes:
        raise Malformed(NOT_A_FRAME)
    try:
        frame = json.loads(text)
    except (ValueError, RecursionError):
        raise Malformed(NOT_A_FRAME) from None
    if not isinstance(frame, dict):
        raise Malformed(NOT_A_FRAME)
    return frame


def move(frame: dict[str, Any]) -> list[int]:
    """Round, ply and line. htmx sends numbers as strings."""
    values = [frame.get(name) for name in ("round", "ply", "line")]
    if not all(type(v) is int or (type(v) is str and _WHOLE_NUMBER.fullmatch(v)) for v in values):
        raise Malformed(NOT_A_MOVE)
    return [int(value or 0) for value in values]
