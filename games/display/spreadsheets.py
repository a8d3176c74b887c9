"""CSV files in which people's text stays text."""

import csv
import io
from collections.abc import Iterable

FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def csv_file(rows: Iterable[Iterable[object]]) -> bytes:
    """With a byte-order mark, without which Excel misreads names in other scripts."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(it) if isinstance(it, str) else it for it in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """An apostrophe disarms a formula. Some spreadsheets also start a cell at a semicolon."""
    cells = name.split(";")
    return ";".join("'" * cell.lstrip(' "').startswith(FORMULA_SIGNS) + cell for cell in cells)
