"""How a name looks on a screen, after Unicode's confusable skeletons (UTS 39)."""

import json
import re
import unicodedata
from functools import cache
from importlib.resources import files
from itertools import groupby

from games.names.text import MAX_TYPED

# Letters, marks and symbols that draw nothing. Control and format characters go by category.
BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0100-\U000e01ef]"
)
ACCENTS = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]")
# Polytonic Greek puts three accents on a letter. Tibetan and Burmese stack more of their own signs.
MAX_ACCENTS = 3
MAX_MARKS = 6
MAX_KEY = 255
# These pass for Latin letters, but their normal forms are not listed as doing so. A username is
# normalised as it is typed, so there the Greek ϲ arrives as a final sigma.
DRAWN_AS = str.maketrans("ϲςϹſ˛ͺ￨", "ccCfiil")


def visible(name: str) -> str:
    shown = BLANKS.sub("", name[:MAX_TYPED])
    return "".join(char for char in shown if unicodedata.category(char) not in ("Cc", "Cf"))


def shows_nothing(name: str) -> bool:
    return all(unicodedata.category(char)[0] in "MZ" for char in visible(name))


def piles_marks(name: str) -> bool:
    decomposed = unicodedata.normalize("NFD", visible(name))
    runs = groupby(decomposed, lambda char: unicodedata.category(char)[0] == "M")
    return any(
        len(pile) > MAX_MARKS or len(ACCENTS.findall(pile)) > MAX_ACCENTS
        for pile in ("".join(run) for is_mark, run in runs if is_mark)
    )


def skeleton(name: str) -> str:
    """The same for two strings that are drawn alike."""
    plain = unicodedata.normalize("NFKD", visible(name).translate(DRAWN_AS))
    return unicodedata.normalize("NFD", plain.translate(_prototypes()).translate(DRAWN_AS))


def look_alike(one: str, other: str) -> bool:
    return skeleton(one) == skeleton(other) or bool(_readings(one) & _readings(other))


def look_key(name: str) -> str:
    """Coarser than `look_alike`, so that an index on it finds the few names worth comparing."""
    return skeleton(skeleton(name).casefold()).replace("i", "l")[:MAX_KEY]


def _readings(name: str) -> set[str]:
    """Whatever the case. A capital I passes for an l, except at the start: Ian is not Lan."""
    inner = "i" + name[1:] if name.startswith("I") else name
    return {skeleton(name.casefold()), skeleton(skeleton(inner).casefold())}


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways round. A prototype is the side with more partners."""
    listed = json.loads((files("confusable_homoglyphs") / "confusables.json").read_bytes())

    def rank(text: str) -> tuple[int, int, int]:
        return len(listed[text]), len(visible(text)), -ord(text.strip("\u200e")[0])

    return {
        ord(char): visible(partners[0]["c"])
        for text, partners in listed.items()
        if len(char := visible(text)) == 1 and rank(partners[0]["c"]) > rank(text)
    }
