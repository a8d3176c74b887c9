"""Tidying, comparing and making up names."""

import secrets
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

MAX_NAME = 30
# Normalising a run of accents takes quadratic time, so no more than this is ever normalised.
MAX_TYPED = 400
# Persian and Indic spelling needs the two zero-width joiners.
JOINERS = "\u200c\u200d"

# Translators: single words for guests' names. Each must agree with every one of the animals.
COLOURS = gettext_noop(
    "Amber Coral Denim Ebony Fern Golden Hazel Indigo Jade "
    "Lilac Maple Navy Olive Plum Ruby Sage Teal Violet"
)
# Translators: single words for guests' names. Choose friendly animals, all of one gender.
ANIMALS = gettext_noop(
    "Badger Crane Dove Finch Fox Gecko Hare Heron Ibis "
    "Koala Lynx Moth Newt Otter Panda Robin Seal Wren"
)


def name_key(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name[:MAX_TYPED]).casefold()
    return "".join(char for char in unicodedata.normalize("NFKC", folded) if char not in JOINERS)


def validate_username(name: str) -> None:
    """As Django will store it: normalised, which makes three letters of the ligature ﬃ."""
    typed, name = name, unicodedata.normalize("NFKC", name[:MAX_TYPED])
    if len(typed) <= MAX_NAME < len(name):
        raise ValidationError(_("A name has 1 to %d characters.") % MAX_NAME, code="max_length")
    kinds = [unicodedata.category(char)[0] for char in name]
    fits = all(
        kind in "LMN" or char in "_-.@+" + JOINERS for kind, char in zip(kinds, name, strict=True)
    )
    if not fits or not {"L", "N"} & set(kinds):
        raise ValidationError(
            _("Use letters and digits of any script, and _ - . @ + if you like. No spaces."),
            code="invalid",
        )


def tidy_name(typed: str) -> str:
    """A display name on one line, without invisible or direction-changing characters."""
    visible = (
        char
        for char in " ".join(unicodedata.normalize("NFC", typed[:MAX_TYPED]).split())
        if char in JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return "".join(visible).strip(" " + JOINERS)


def guest_name() -> str:
    colour, animal = (secrets.choice(_(words).split()) for words in (COLOURS, ANIMALS))
    return _("%(colour)s %(animal)s") % {"colour": colour, "animal": animal}


def marks(first: str, second: str, *more: str) -> tuple[str, ...]:
    """What each player writes in a box: their initial, and more where two have the same.

    >>> marks("Mia", "Mamá", "Bo"), marks("Mia", "Mike")
    (('Mi', 'Ma', 'B'), ('M1', 'M2'))
    """
    letters = [
        [char for char in name if char.isalnum()] or [name[:1] or "?"]
        for name in (first, second, *more)
    ]
    initials = [own[0].upper()[0] for own in letters]
    pairs = [
        initial + "".join(own[1:2]).lower()[:1]
        for initial, own in zip(initials, letters, strict=True)
    ]
    return tuple(
        initial
        if initials.count(initial) == 1
        else pair
        if pairs.count(pair) == 1
        else f"{initial}{number}"
        for number, (initial, pair) in enumerate(zip(initials, pairs, strict=True), 1)
    )
