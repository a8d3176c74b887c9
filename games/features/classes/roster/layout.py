"""A first guess at where a table's names are. The teacher has the last word."""

import re
from collections.abc import Callable, Iterable
from statistics import median_low

from games.features.classes.roster import files
from games.features.classes.roster.files import Rows
from games.features.classes.roster.headers import Column, column_called, column_like
from games.features.classes.roster.reading import Reading, Table, name_in, shown
from games.names import tidy_name
from games.records.phrase import Phrase, gettext_noop

HEADER_WITHIN = 15
NOTE = re.compile(r"^(#|//|```|(grand )?total\b|page \d)|:(\s|$)", re.IGNORECASE)
TITLE = re.compile(
    r"\d|\b(class|list|register|roster|year|grade|klasse|classe|clase|класс)\b", re.I
)

ROW = gettext_noop("It is not clear whether “%(text)s” is one pupil’s name.")
COLUMN = gettext_noop("It is not clear whether the column with “%(text)s” holds pupils’ names.")

Doubts = list[Phrase]


def guess(lists: Iterable[bytes | str], language: str) -> Reading:
    """Of a workbook, it takes the first sheet with a header, or else with any names."""
    reading = Reading()
    for data in lists:
        filled = [(title, raw) for title, raw in files.sheets_in(data, language) if raw]
        files.check_room([*(it.rows for it in reading.tables), *(raw for _title, raw in filled)])
        sheets = [_table(title, raw, reading.doubts) for title, raw in filled]
        reading.tables += sheets
        best = sorted(sheets, key=lambda it: (not any(it.pupils()), not it.labels))
        for other in best[1:]:
            other.columns = []
    return reading


def _table(title: str, raw: Rows, doubts: Doubts) -> Table:
    table = Table(title, [list(map(tidy_name, row)) for row in raw])
    is_typed = _is_typed(raw)
    start = _find_header(table, is_typed, doubts)
    if not table.labels and len(raw) == 1 and _is_a_row_of_pupils(table.rows[0]):
        table.rows = [[cell] for cell in table.rows[0]]
    elif is_typed and _width(table.labels) < 2:
        if _mostly(lambda row: sum(" " in cell for cell in row) > 1, table.rows[start:]):
            table.apart = len(raw[0]) > 2
        else:
            table.rows = [[", ".join(filter(None, row))] for row in table.rows]
            table.labels = table.rows[start - 1] if start else []
            doubts += [_doubt(ROW, text) for (text,) in table.rows if _lists_several(text)]
    if not table.labels:
        _find_columns(table, doubts)
    _tick_rows(table, start, doubts)
    if len(table.ticked) > 2 and not table.labels:
        first, *others = (table.rows[at] for at in table.ticked)
        if _stands_out(first, others):  # a title, or a header in words that we do not know
            doubts.append(_doubt(ROW, shown(first)))
    elif not table.ticked:
        doubts += [_doubt(ROW, shown(it)) for it in table.rows[start:] if any(map(_is_name, it))]
    return table


def _is_typed(raw: Rows) -> bool:
    """Whether the commas are a person's, as in "Hopper, Grace", and not a table's."""
    later = [cell for row in raw for cell in row[1:] if cell.strip()]
    if sum(_width(row) > 1 for row in raw) * 2 < len(raw):
        return all(cell[0].isspace() or _is_name(cell) for cell in later)
    return all(cell[0].isspace() and _is_name(cell) for cell in later)


def _is_a_row_of_pupils(row: list[str]) -> bool:
    names = [name_in(row, at) for at in range(len(row))]
    return all(map(_is_name, names)) and (len(row) > 2 or all("@" in cell for cell in row))


def _lists_several(text: str) -> bool:
    """Commas that "King, Martin, Jr." or "García López, María" would not explain."""
    pieces = [piece.strip() for piece in text.split(",") if len(piece.strip(" .")) > 3]
    return len(pieces) > 2


def _find_header(table: Table, is_typed: bool, doubts: Doubts) -> int:
    """Sets the labels and columns, if there is a header, and gives the row below it."""
    rows, found = table.rows, []
    for at, row in enumerate(rows[:HEADER_WITHIN]):
        below = rows[at + 1 :]
        columns, rivals = _name_columns(row, below)
        if len(columns) == 1:  # it could be somebody's name, as in "Child, Julia"
            is_on_top = all(_width(it) < _width(row) or not _is_name(it[0]) for it in rows[:at])
            is_table = _are_whole(below, columns[0]) and _mostly(lambda it: _width(it) > 1, below)
            if not is_on_top or (is_typed and _width(row) > 1 and not is_table):
                continue
        if columns and (len(columns) > 1 or column_called(row[columns[0]]) or _is_named(row)):
            found.append(((len(columns), _width(row), -at), columns, rivals))
    if not found:
        return 0
    (_count, _wide, up), table.columns, rivals = max(found)
    table.labels, below = rows[-up], rows[1 - up :]
    if len(table.columns) == 1 and not (is_typed or _are_whole(below, table.columns[0])):
        rivals += [at for at in _like_names(below) if at not in table.columns]
    doubts += [_doubt(COLUMN, table.labels[at] or name_in(below[0], at)) for at in rivals]
    return 1 - up


def _is_named(row: list[str]) -> bool:
    return any(column_like(cell) not in (None, Column.PUPIL) for cell in row)


def _name_columns(labels: list[str], below: Rows) -> tuple[list[int], list[int]]:
    """Those that these labels point to, and any that they point to just as well."""
    exact: dict[Column | None, list[int]] = {}
    loose: dict[Column | None, list[int]] = {}
    for at, label in enumerate(labels):
        if kind := column_called(label):
            exact.setdefault(kind, []).append(at)
        elif (kind := column_like(label)) and at in _like_names(below):
            loose.setdefault(kind, []).append(at)
    found = loose | exact
    chosen = [found[kind] for kind in (Column.FIRST, Column.LAST) if kind in found]
    whole = exact.get(Column.NAME) or exact.get(Column.PUPIL) or found.get(Column.NAME)
    if whole and len(chosen) < 2:
        if chosen and _are_whole(below, whole[0]) and Column.LAST not in exact:
            chosen = []  # a preferred name, or a parent's
        chosen.append(whole)
    return [same[0] for same in chosen], [at for same in chosen for at in same[1:]]


def _find_columns(table: Table, doubts: Doubts) -> None:
    """The first column of names; and the next too, if the first holds only half of each."""
    rows = table.rows
    with_letters = [at for at in range(len(rows[0])) if any(name_in(row, at) for row in rows)]
    named = _like_names(rows) or with_letters[:1]  # such as "Pupil 1"
    if named:
        is_whole = _are_whole(rows, named[0])
        table.columns = named if table.apart else named[: 1 if is_whole else 2]
        rivals = [at for at in named[1 if is_whole else 2 :] if _are_whole(rows, at) >= is_whole]
        doubts += [_doubt(COLUMN, name_in(rows[-1], at)) for at in rivals]


def _tick_rows(table: Table, start: int, doubts: Doubts) -> None:
    body = table.rows[start:]
    usual_width = median_low(map(_width, body)) if body else 0
    has_titles = not _mostly(lambda row: not _is_name(_text(table, row) or "-"), body)
    # A column in which many say "student" tells the teachers and parents from them.
    roles = [
        at
        for at in range(len(table.labels))
        if at not in table.columns and 4 * sum(_says_pupil(row[at]) for row in body) > len(body)
    ]
    for at, row in enumerate(body, start):
        text = _text(table, row)
        if not text or row == table.labels or NOTE.search(next(filter(None, row))):
            continue
        if any(row[role] and not _says_pupil(row[role]) for role in roles):
            continue
        if has_titles and not (table.ticked or table.labels) and TITLE.search(text):
            continue
        is_half = not table.apart and not all(name_in(row, it) for it in table.columns)
        is_stray = is_half and (_width(row) < usual_width - 1 or " " in text)
        if not is_stray:
            table.ticked.append(at)
        if _is_name(shown(row)) if is_stray else is_half or (has_titles and not _is_name(text)):
            doubts.append(_doubt(ROW, shown(row)))


def _stands_out(first: list[str], others: Rows) -> bool:
    """It has words in a column where the others have numbers, addresses or "Surname, First"."""

    def is_plain(cell: str) -> bool:
        return _is_name(cell) and "," not in cell

    return any(
        is_plain(cell) and all(row[at] and not is_plain(row[at]) for row in others)
        for at, cell in enumerate(first)
    )


def _doubt(sentence: str, text: str) -> Phrase:
    return Phrase(sentence, {"text": text})


def _text(table: Table, row: list[str]) -> str:
    return " ".join(filter(None, (name_in(row, at) for at in table.columns)))


def _says_pupil(cell: str) -> bool:
    return column_called(cell) is Column.PUPIL


def _like_names(rows: Rows) -> list[int]:
    """The columns of words that differ from row to row, unlike a form or a sex."""
    columns = [[name_in(row, at) for row in rows] for at in range(len(rows[0]) if rows else 0)]
    named = [at for at, cells in enumerate(columns) if _mostly(_is_name, cells)]
    return [at for at in named if len(rows) < 4 or 2 * len(set(columns[at])) > len(rows)]


def _are_whole(rows: Rows, column: int) -> bool:
    return _mostly(lambda row: " " in name_in(row, column), rows)


def _mostly(holds: Callable[..., bool], items: list) -> bool:
    return 2 * sum(map(holds, items)) > len(items)


def _is_name(text: str) -> bool:
    """Not a number, a form such as "7B", or a mark such as "F"."""
    text = name_in([text], 0)
    return bool(text) and not (any(map(str.isdigit, text)) or (len(text) == 1 and text.isascii()))


def _width(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)
