from collections.abc import Collection
from itertools import count

from games.names import MAX_NAME, name_key


def set_apart(name: str, taken: Collection[str]) -> str:
    """The name, numbered if its key is among `taken`: "Sam", "Sam (2)"."""
    endings = (f" ({number})" if number > 1 else "" for number in count(1))
    spellings = (name[: MAX_NAME - len(ending)].rstrip() + ending for ending in endings)
    return next(spelling for spelling in spellings if name_key(spelling) not in taken)
