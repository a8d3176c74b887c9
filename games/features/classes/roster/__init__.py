"""Reading a class list as teachers keep it. docs/classes.md lists the forms."""

from django.utils.translation import gettext as _

from games.features.classes.roster.files import MAX_BYTES, sheets_in
from games.features.classes.roster.layout import Reading, read_rows
from games.runtime.refusals import Malformed

MAX_PUPILS = 200

__all__ = ["MAX_BYTES", "MAX_PUPILS", "Reading", "read", "require_room"]


def read(data: bytes | str) -> Reading:
    """Raises `Malformed`. Of a workbook, the first sheet with a header, or else with any names."""
    readings = [reading for rows in sheets_in(data) if (reading := read_rows(rows)).names]
    if not readings:
        raise Malformed(_("No names were found. Put one pupil on each line."))
    chosen = next((reading for reading in readings if reading.has_header), readings[0])
    require_room(len(chosen.names))
    return chosen


def require_room(pupils: int) -> None:
    if pupils > MAX_PUPILS:
        raise Malformed(_("A class has at most %(most)d pupils.") % {"most": MAX_PUPILS})
