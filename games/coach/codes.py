"""Lines in order as a short text, for addresses and the puzzle file: two characters a line."""

import re
from collections.abc import Iterable
from string import ascii_lowercase, digits

from games.rules import OffBoard

_DIGITS = digits + ascii_lowercase
_CODE = re.compile("(?:[0-9a-z]{2}){0,312}")


def encode(lines: Iterable[int]) -> str:
    return "".join(_DIGITS[line // 36] + _DIGITS[line % 36] for line in lines)


def decode(code: str) -> list[int]:
    """Raises `IllegalLine`."""
    if not _CODE.fullmatch(code):
        raise OffBoard("these are not lines")
    return [int(code[at : at + 2], 36) for at in range(0, len(code), 2)]
