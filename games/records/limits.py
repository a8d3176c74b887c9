"""What a record may not exceed, so that no file can keep a reader busy."""

import re

from games.records.errors import RecordError
from games.records.phrase import gettext_noop

MAX_BYTES = 1_000_000
MAX_BUNDLE_BYTES = 4_000_000
MAX_UNPACKED_BYTES = 10_000_000
MAX_GAMES = 1_000
MAX_DEPTH = 32
MAX_ROUNDS = 100
MAX_TAGS = 100

# The closing quote is optional so that an unclosed string is scanned only once.
_STRING = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?')
_BRACKET = re.compile(r"[\[\]{}()]")


def check_length(data: bytes | str) -> None:
    if isinstance(data, str):
        data = data[: MAX_BYTES + 1].encode(errors="replace")
    if len(data) > MAX_BYTES:
        raise RecordError(gettext_noop("This is larger than 1 MB, the limit for a record."))


def check_depth(text: str) -> None:
    depth = 0
    for bracket in _BRACKET.findall(_STRING.sub("", text)):
        depth = depth + 1 if bracket in "[{(" else max(depth - 1, 0)
        if depth > MAX_DEPTH:
            raise too_deep()


def too_deep() -> RecordError:
    return RecordError(
        gettext_noop("This is nested more than %(depth)d brackets deep, which no record is."),
        depth=MAX_DEPTH,
    )


def too_many_games() -> RecordError:
    return RecordError(
        gettext_noop("This holds more than %(most)d games. Import it in parts."), most=MAX_GAMES
    )
