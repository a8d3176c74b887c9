"""The form on which a teacher checks a list. It carries the tables, so that none is stored."""

from copy import deepcopy

from django.http import QueryDict
from pydantic import TypeAdapter, ValidationError

from games.features.classes.roster import Reading, files
from games.features.classes.roster.corrections import carry_over
from games.features.classes.roster.reading import Table
from games.runtime.refusals import Malformed

_TABLES = TypeAdapter(list[Table])


def carried(reading: Reading) -> str:
    return _TABLES.dump_json(reading.tables).decode()


def as_shown(sent: QueryDict) -> Reading:
    """The reading that the form's names were made from. Raises `Malformed`."""
    try:
        tables = _TABLES.validate_json(sent.get("tables", "[]"))
    except ValidationError:
        raise Malformed from None
    files.check_room([table.rows for table in tables])
    for table in tables:
        widths = set(map(len, table.rows))
        if len(widths) != 1 or max(len(table.columns), len(table.labels)) > min(widths):
            raise Malformed
    return Reading(tables, bool(sent.get("swapped")))


def as_ticked(shown: Reading, sent: QueryDict) -> tuple[Reading, list[str]]:
    """The reading as the teacher has left it, and its names with their corrections."""
    ticked = deepcopy(shown)
    ticked.is_swapped ^= "swap" in sent
    columns, rows, apart = (set(sent.getlist(name)) for name in ("column", "row", "apart"))
    for number, table in enumerate(ticked.tables):
        table.columns = [at for at in range(len(table.rows[0])) if f"{number}.{at}" in columns]
        table.ticked = [at for at in range(len(table.rows)) if f"{number}.{at}" in rows]
        table.apart = str(number) in apart
    lines = sent.get("names", "").splitlines()
    typed = [text[: files.MAX_CELL_LENGTH] for line in lines if (text := line.strip())]
    if max(len(typed), len(shown.pupils), len(ticked.pupils)) > files.MAX_ROWS:
        raise Malformed(files.TOO_LONG)
    return ticked, carry_over(typed, shown, ticked)
