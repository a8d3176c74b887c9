"""From pasted text, a CSV file or a workbook, to rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from django.utils.translation import gettext_lazy as _

from games.records.decoding import text_of
from games.runtime.refusals import Malformed

MAX_BYTES = 1024 * 1024
# In all the sheets together. Each row is a field of the checking form, and Django takes 1,000.
MAX_ROWS, MAX_CELLS, MAX_CHARACTERS = 800, 20_000, 500_000
MAX_CELL_LENGTH = 200
SEPARATORS = "\t;|,，、؛،"
SAYS_SEPARATOR = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
TOO_LONG = _("That list is too long. A class has at most 200 pupils.")
UNREADABLE = _("That file could not be read. Save it as CSV or XLSX, or paste the names.")

Rows = list[list[str]]


def check_size(data: bytes | str) -> None:
    if len(data if isinstance(data, bytes) else data.encode(errors="replace")) > MAX_BYTES:
        raise Malformed(_("A class list has at most 1 MB."))


def check_room(sheets: list[Rows]) -> None:
    rows = [row for sheet in sheets for row in sheet]
    sizes = [len(cell) for row in rows for cell in row]
    if len(rows) > MAX_ROWS or len(sizes) > MAX_CELLS or sum(sizes) > MAX_CHARACTERS:
        raise Malformed(TOO_LONG)


def sheets_in(data: bytes | str, language: str) -> Iterator[tuple[str, Rows]]:
    """Each one's name and rows. Raises `Malformed`."""
    if isinstance(data, bytes) and data.startswith(WORKBOOKS):
        yield from _workbook(data)
        return
    text = data if isinstance(data, str) else text_of(data, language)
    if text is None or text.startswith("{\\rtf"):
        raise Malformed(UNREADABLE)
    try:
        yield "", _filled(_split(text))
    except (csv.Error, ValueError):
        raise Malformed(UNREADABLE) from None


def _split(text: str) -> Rows:
    """A space after a comma stays in its cell: it marks "Surname, First"."""
    lines = text.replace("\0", "").lstrip("\ufeff").splitlines(keepends=True)
    lines = [line for line in lines if line.strip().strip(SEPARATORS)]
    if lines and (said := SAYS_SEPARATOR.fullmatch(lines[0])):
        separator, lines = said[1], lines[1:]
    else:
        unquoted = [re.sub(r'"[^"]*"', "", line[:2000]) for line in lines[:MAX_ROWS]]
        rows_with = Counter(sign for line in unquoted for sign in SEPARATORS if sign in line)
        # A comma may be inside names, so any other sign that most rows have comes first.
        enough = min(len(unquoted) / 2, max(rows_with.values(), default=0)) or 1
        separator = next((sign for sign in SEPARATORS if rows_with[sign] >= enough), ",")
    try:
        return list(csv.reader(lines, delimiter=separator, strict=True))
    except csv.Error:  # a stray quotation mark must not swallow the lines after it
        return [next(csv.reader([line.rstrip()], delimiter=separator)) for line in lines]


def _workbook(data: bytes) -> Iterator[tuple[str, Rows]]:
    import python_calamine as calamine  # late: only a reader's process needs it

    try:
        book = calamine.load_workbook(io.BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.visible == calamine.SheetVisibleEnum.Visible:
                rows = filter(any, book.get_sheet_by_name(sheet.name).iter_rows())
                yield sheet.name, _filled(list(map(_cell_text, row)) for row in rows)
    except calamine.CalamineError:
        raise Malformed(UNREADABLE) from None


def _cell_text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value).strip()


def _filled(rows: Iterable[list[str]]) -> Rows:
    """Equally long, and without the empty rows and columns."""
    kept: Rows = []
    for row in rows:
        if any(map(str.strip, row)):
            kept.append([cell[:MAX_CELL_LENGTH] for cell in row])
        if len(kept) > MAX_ROWS:
            raise Malformed(TOO_LONG)
    columns = (cells for cells in zip_longest(*kept, fillvalue="") if any(map(str.strip, cells)))
    return list(map(list, zip(*columns, strict=True)))
