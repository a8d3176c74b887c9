"""Names that would pass for the site, its staff or the computer."""

from collections.abc import Iterable

from games.names.words import plain, spellings, words

# Reserved as a word anywhere in a name.
OFFICES = "admin admins administrator moderator moderators sysadmin webmaster"
# Reserved as the whole name, with or without padding.
ROLES = "computer doublecross mod mods official operator root staff support system"
PADDING = "the real official team site level staff support"


def is_reserved(name: str, others: Iterable[str] = ()) -> bool:
    """`others` are more whole names to keep, such as the computer's."""
    parts = words(name)
    if any(spellings(word) & _plain(OFFICES.split()) for word in parts):
        return True
    core = [word for word in parts if plain(word) not in _plain(PADDING.split())]
    kept = _plain([*OFFICES.split(), *ROLES.split(), *("".join(words(it)) for it in others)])
    return bool((spellings("".join(parts)) | spellings("".join(core))) & kept)


def _plain(texts: Iterable[str]) -> set[str]:
    return set(map(plain, texts))
