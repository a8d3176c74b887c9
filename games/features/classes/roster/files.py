"""From pasted text, a CSV file or a workbook, to rows of cells."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from games.runtime.refusals import Malformed

MAX_BYTES = 1024 * 1024
MAX_UNPACKED_BYTES = 4 * MAX_BYTES
# Far past any class, with its titles and notes. What lies beyond is not worth the time to read.
MAX_ROWS, MAX_COLUMNS, MAX_SHEETS, MAX_SHEET_ROWS = 600, 40, 5, 5000
SEPARATORS = "\t;|,，、؛،"
SAYS_SEPARATOR = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
# Old Excel, PDF, RTF and pictures.
OTHER_FILES = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
LOOKALIKE_CODE_PAGES = ("cp1250", "cp1252", "cp1254", "cp1257")
WESTERN = re.compile("[\x00-\x7f\xa0À-ÏÑ-ÖØ-Üß-ïñ-öø-üÿŒœŠšŽž‘’“”–—]*")

Rows = list[list[str]]


def sheets_in(data: bytes | str) -> list[Rows]:
    """Raises `Malformed`."""
    size = len(data if isinstance(data, bytes) else data.encode(errors="replace"))
    if size > MAX_BYTES:
        raise Malformed(_("A class list has at most 1 MB."))
    if isinstance(data, bytes) and data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    return [_split(data if isinstance(data, str) else _decode(data))]


def _decode(data: bytes) -> str:
    import chardet  # late: its models are large

    encoding = chardet.detect(data, max_bytes=20_000, compat_names=False)["encoding"]
    if encoding is None or data.startswith(OTHER_FILES):
        raise _unreadable()
    # A few names are too little to tell these apart, and the Western one is the commonest.
    if encoding in LOOKALIKE_CODE_PAGES and WESTERN.fullmatch(data.decode("cp1252", "replace")):
        encoding = "cp1252"
    return data.decode(encoding, "replace")


def _split(text: str) -> Rows:
    """A space after a comma stays in its cell: it marks "Surname, First"."""
    lines = text.replace("\0", "").lstrip("\ufeff").splitlines(keepends=True)
    lines = [line for line in lines if line.strip().strip(SEPARATORS)]
    if len(lines) > MAX_ROWS:
        raise _too_long()
    if lines and (said := SAYS_SEPARATOR.fullmatch(lines[0])):
        separator, lines = said[1], lines[1:]
    else:
        unquoted = [re.sub(r'"[^"]*"', "", line[:2000]) for line in lines]
        rows_with = Counter(sign for line in unquoted for sign in SEPARATORS if sign in line)
        # A comma may be inside names, so any other sign that most rows have comes first.
        enough = min(len(lines) / 2, max(rows_with.values(), default=0)) or 1
        common = [sign for sign in SEPARATORS if rows_with[sign] >= enough]
        separator = next(iter(common), ",")
    try:
        return [
            row[: MAX_COLUMNS if len(lines) > 1 else MAX_ROWS] for row in _rows(lines, separator)
        ]
    except (csv.Error, ValueError):
        raise _unreadable() from None


def _rows(lines: list[str], separator: str) -> Rows:
    try:
        return list(csv.reader(lines, delimiter=separator, strict=True))
    except csv.Error:  # a stray quotation mark must not swallow the lines after it
        return [next(csv.reader([line.rstrip()], delimiter=separator)) for line in lines]


def _workbook(data: bytes) -> list[Rows]:
    import openpyxl  # late: it is large

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked > MAX_UNPACKED_BYTES:
            raise _too_long()
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [_sheet(sheet) for sheet in visible[:MAX_SHEETS]]
    except Malformed:
        raise
    except Exception:  # a damaged workbook raises whatever its ZIP or XML reader does
        raise _unreadable() from None


def _sheet(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # some programs state them wrongly
    cells = islice(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), MAX_SHEET_ROWS)
    filled = (row for row in cells if any(cell is not None for cell in row))
    rows = [
        ["" if it is None else str(it).strip() for it in row]
        for row in islice(filled, MAX_ROWS + 1)
    ]
    if len(rows) > MAX_ROWS:
        raise _too_long()
    return rows


def _too_long() -> Malformed:
    return Malformed(_("That list is too long. A class has at most 200 pupils."))


def _unreadable() -> Malformed:
    return Malformed(_("That file could not be read. Save it as CSV or XLSX, or paste the names."))
