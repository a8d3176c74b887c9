"""Finding the names in rows of cells."""

import re
from dataclasses import dataclass, field

from games.features.classes.roster.files import Rows
from games.features.classes.roster.headers import Column, column_called
from games.names import tidy_name

HEADER_WITHIN = 15
NUMBERING = re.compile(r"^(\d{1,3}\s*[.):-]\s*|\d{1,3}\s+|[-*•·–]\s+)(?=\D)")
ADDRESS = re.compile(r"\s*[<(]?\b[\w.+-]{1,64}@[\w.-]+[>)]?")
NOTE = re.compile(r"^(#|//|(grand )?total\b|page \d)|:(\s|$)", re.IGNORECASE)
TITLE = re.compile(r"\b(class|list|register|roster|year|grade|klasse|classe|clase|класс)\b", re.I)
SUFFIX = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Reading:
    """Each pupil's name in parts, first name first; and the rows that were taken for no pupil."""

    pupils: list[tuple[str, ...]] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    has_header: bool = False

    @property
    def names(self) -> list[str]:
        return [" ".join(parts) for parts in self.pupils]

    @property
    def swapped(self) -> list[str]:
        """In case the columns were the other way round."""
        return [" ".join(reversed(parts)) for parts in self.pupils]


def read_rows(raw: Rows) -> Reading:
    raw = [row for row in raw if any(map(str.strip, row))]
    rows = [[tidy_name(cell) for cell in row] for row in raw]
    if header := _header(rows):
        return _by_columns(rows, header[0] + 1, header[1], has_header=True)
    if len(rows) == 1 and _width(rows[0]) > 2 and all(map(_is_name, filter(None, rows[0]))):
        return Reading([(cell,) for cell in rows[0] if cell])
    if _is_typed(raw):
        rows = [[", ".join(filter(None, row))] for row in rows]
    start = _titles(rows)
    return _by_columns(rows, start, _likely_columns(rows[start:]), has_header=False)


def _header(rows: Rows) -> tuple[int, list[int]] | None:
    """Its row and its name columns. A title such as "Pupils" may stand above the real one."""
    best: tuple[int, list[int]] | None = None
    for at, row in enumerate(rows[:HEADER_WITHIN]):
        columns = _name_columns(row)
        if columns and (
            best is None or at == best[0] + 1 or _width(row) > _width(rows[best[0]]) == 1
        ):
            best = at, columns
    return best


def _name_columns(row: list[str]) -> list[int]:
    """First name first. Empty unless this row is a header."""
    at = {column_called(cell): index for index, cell in reversed(list(enumerate(row))) if cell}
    whole = at.get(Column.NAME, at.get(Column.PUPIL))
    first, last = at.get(Column.FIRST), at.get(Column.LAST)
    if first is None and last is None:
        return [] if whole is None else [whole]
    if len(at) == 2 and None in at and row[0].casefold() in ("first", "last"):  # "Last, Bo"
        return []
    halves = (at.get(Column.NAME) if half is None else half for half in (first, last))
    return [half for half in halves if half is not None]


def _is_typed(raw: Rows) -> bool:
    """Whether the commas are a person's, as in "Hopper, Grace", and not a table's."""
    later = [cell for row in raw for cell in row[1:] if cell.strip()]
    if sum(_width(row) > 1 for row in raw) * 2 < len(raw):
        return all(cell[0].isspace() or _is_name(cell) for cell in later)
    return all(cell[0].isspace() and _is_name(cell.strip()) for cell in later)


def _titles(rows: Rows) -> int:
    """How many rows at the top are unlike the names below."""
    numbered = sum(_has_digit(row[0]) for row in rows) * 2 > len(rows)
    wide = [at for at, row in enumerate(rows) if _width(row) > 1]
    if (
        len(wide) > 1
        and len(wide) == len(rows) - wide[0]
        and all(" " in "".join(it) for it in rows[: wide[0]])
    ):
        return wide[0]
    for at, row in enumerate(rows[:-1]):
        text = NUMBERING.sub("", next(filter(None, row), ""))
        is_title = TITLE.search(text) or NOTE.search(text) or (_has_digit(text) and not numbered)
        if _width(row) > 1 or not is_title:
            return at
    return max(len(rows) - 1, 0)


def _likely_columns(rows: Rows) -> list[int]:
    """The first column of names; and the next too, if the first holds only half of each."""
    width = max(map(len, rows), default=0)
    columns = [[_cell(row, index) for row in rows] for index in range(width)]
    named = [at for at, cells in enumerate(columns) if 2 * sum(map(_is_name, cells)) > len(rows)]
    if not named:  # such as "Pupil 1"
        return [at for at, cells in enumerate(columns) if any(map(_has_letter, cells))][:1]
    varied = [at for at in named if len(rows) < 4 or 2 * len(set(columns[at])) > len(rows)]
    first = (varied or named)[0]
    are_whole = 2 * sum(" " in cell for cell in columns[first]) > len(rows)
    return [first] if are_whole else [at for at in named if abs(at - first) <= 1][:2]


def _by_columns(rows: Rows, start: int, columns: list[int], has_header: bool) -> Reading:
    reading = Reading(has_header=has_header)
    header = rows[start - 1] if has_header else None
    for at, row in enumerate(rows):
        cells = [_cell(row, index) for index in columns]
        if header and len(header) == 1:  # "Name", and under it "Hopper, Grace"
            cells = [", ".join(filter(None, row))]
        parts = _parts([cell for cell in cells if _has_letter(cell)])
        is_note = bool(NOTE.search(next(filter(None, row), "")))
        if at >= start and row != header and parts and not is_note:
            reading.pupils.append(parts)
        elif any(row):
            reading.skipped.append(" · ".join(filter(None, row)))
    return reading


def _parts(cells: list[str]) -> tuple[str, ...]:
    if len(cells) != 1:
        return tuple(cells)
    pieces = [piece.strip() for piece in cells[0].split(",") if piece.strip()]
    suffixes = [piece for piece in pieces[1:] if SUFFIX.fullmatch(piece)]
    last, *first = (piece for piece in pieces if piece not in suffixes or piece is pieces[0])
    return tuple(filter(None, (" ".join(first), " ".join([last, *suffixes]))))


def _cell(row: list[str], index: int) -> str:
    return ADDRESS.sub("", NUMBERING.sub("", row[index])).strip() if index < len(row) else ""


def _is_name(cell: str) -> bool:
    """Not a number, a form such as "7B", or a mark such as "F"."""
    cell = NUMBERING.sub("", cell)
    is_mark = len(cell) == 1 and cell.isascii()
    return _has_letter(cell) and not (_has_digit(cell) or is_mark or "@" in cell)


def _width(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, NUMBERING.sub("", text)))
