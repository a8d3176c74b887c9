"""The words in a name, however they are dressed up."""

import re
import unicodedata
from itertools import groupby

from games.names.looks import ACCENTS, skeleton, visible

LEET = str.maketrans("013457@$!", "oieastasi")
DIGITS = "0123456789"
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


def plain(text: str) -> str:
    """One spelling for a word, whatever its case or look-alike letters."""
    return skeleton(visible(text).casefold())


def spellings(word: str) -> set[str]:
    """What a word could be read as: `Sh1t`, `ADMlN` and `Admin7` each hide another."""
    forms = {word, word.strip(DIGITS), word.translate(LEET), skeleton(word)}
    if word.replace("l", "").isupper():
        forms.add(word.replace("l", "I"))
    return {plain(form) for form in forms} - {""}


def words(name: str) -> list[str]:
    spaced = CAMEL_HUMP.sub(" ", unicodedata.normalize("NFKC", visible(name)))
    return ["".join(run) for inside, run in groupby(spaced, _is_in_word) if inside]


def unaccented(text: str) -> str:
    return ACCENTS.sub("", unicodedata.normalize("NFD", text))


def _is_in_word(char: str) -> bool:
    return unicodedata.category(char)[0] in "LMN" or char in "@$"
