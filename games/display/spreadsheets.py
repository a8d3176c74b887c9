"""Downloads for a spreadsheet, in which people's text stays text."""

import csv
import io
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header

FORMULA_SIGNS = tuple("=+-@＝＋－＠")
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

Rows = Iterable[Iterable[object]]


def download(rows: Rows, name: str, kind: str) -> HttpResponse:
    """`kind` is "xlsx" or "csv". Much of Europe's Excel opens a CSV file as one column."""
    content, type_ = (
        (xlsx_file(rows), XLSX_TYPE)
        if kind == "xlsx"
        else (csv_file(rows), "text/csv; charset=utf-8")
    )
    disposition = content_disposition_header(True, f"{name}.{kind}")
    return HttpResponse(content, type_, headers={"Content-Disposition": disposition})


def xlsx_file(rows: Rows) -> bytes:
    """The first row is the header."""
    import xlsxwriter  # late: few sites ever need it

    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                write = sheet.write_string if isinstance(value, str) else sheet.write_number
                write(number, column, value, None if number else bold)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()


def csv_file(rows: Rows) -> bytes:
    """With a byte-order mark, without which Excel misreads names in other scripts."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(it) if isinstance(it, str) else it for it in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """An apostrophe disarms a formula. Some spreadsheets also start a cell at a semicolon."""
    cells = name.split(";")
    return ";".join("'" * cell.lstrip(' "').startswith(FORMULA_SIGNS) + cell for cell in cells)
