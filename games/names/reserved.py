"""Names that would pass for the site, its staff or the computer."""

import re
from collections.abc import Iterable

from games.names.words import DIGITS, plain, spellings, words

# Reserved as a word anywhere in a name.
OFFICES = "admin admins administrator moderator moderators sysadmin webmaster"
# Reserved as the whole name, with or without padding.
ROLES = "computer doublecross helpdesk mod mods official operator root staff support system"
PADDING = "the real official team site level staff support mod mods help desk"


def is_reserved(name: str, others: Iterable[str] = ()) -> bool:
    """`others` are more whole names to keep, such as the computer's."""
    parts = words(name)
    if any(spellings(word) & _plain(OFFICES.split()) for word in parts):
        return True
    kept = _plain([*OFFICES.split(), *ROLES.split(), *("".join(words(it)) for it in others)])
    padding = f"(?:{_any_of(_plain(PADDING.split()))})*"
    padded = re.compile(f"{padding}(?:{_any_of(kept - {''})}){padding}")
    # Run together, since nothing need mark where one word ends.
    whole = spellings("".join(parts)) | spellings("".join(it.strip(DIGITS) for it in parts))
    return any(map(padded.fullmatch, whole))


def _plain(texts: Iterable[str]) -> set[str]:
    return set(map(plain, texts))


def _any_of(texts: set[str]) -> str:
    return "|".join(map(re.escape, sorted(texts)))
