"""Reading a class list as teachers keep it. docs/classes.md lists the forms."""

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.features.classes.roster.files import MAX_BYTES, check_size
from games.features.classes.roster.layout import guess
from games.features.classes.roster.reading import Reading
from games.runtime import uploads
from games.runtime.refusals import Malformed

MAX_PUPILS = 200

__all__ = ["MAX_BYTES", "MAX_PUPILS", "Reading", "read", "require_room"]


def read(*lists: bytes | str) -> Reading:
    """The tables in these files and texts, and a guess at their names. Raises `Refusal`."""
    for data in lists:
        check_size(data)
    reading = uploads.read(guess, lists, get_language() or "")
    if not (reading.names or reading.doubts):
        raise Malformed(_("No names were found. Put one pupil on each line."))
    require_room(len(reading.names))
    return reading


def require_room(pupils: int) -> None:
    if pupils > MAX_PUPILS:
        raise Malformed(_("A class has at most %(most)d pupils.") % {"most": MAX_PUPILS})
