"""A list's tables, which of their cells are names, and the pupils that this gives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from games.features.classes.roster.files import Rows
from games.features.classes.roster.headers import Column, column_like
from games.records.phrase import Phrase

NUMBERING = re.compile(r"^(\d{1,3}\s*[.):-]\s*|\d{1,3}\s+|[-*•·–]\s+)(?=\D)")
ADDRESS = re.compile(r"\s*[<(]?\b[\w.+-]{1,64}+@[\w.-]+[>)]?")
SUFFIX = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)

# A pupil's table, row and, where a row holds several, column.
Place = tuple[int, int, int]
Halves = tuple[str, str]


@dataclass(slots=True)
class Table:
    """`labels` is its header, if it has one. If cells stand `apart`, each is a pupil."""

    title: str
    rows: Rows
    labels: list[str] = field(default_factory=list)
    columns: list[int] = field(default_factory=list)
    ticked: list[int] = field(default_factory=list)
    apart: bool = False

    @property
    def order(self) -> list[int]:
        """The name columns are shown first, or a wide table would hide them."""
        return sorted(range(len(self.rows[0])), key=lambda at: at not in self.columns)

    @property
    def rows_in_order(self) -> Rows:
        order = self.order
        return [[row[at] for at in order] for row in self.rows]

    def pupils(self) -> Iterator[tuple[int, int, Halves]]:
        kinds = {at: column_like(label) for at, label in enumerate(self.labels)}
        rank: dict[Column | None, int] = {Column.FIRST: -1, Column.LAST: 1}
        columns = sorted(self.columns, key=lambda at: (rank.get(kinds.get(at), 0), at))
        ticked = set(self.ticked)
        for number, row in enumerate(self.rows):
            if number in ticked:
                cells = {at: text for at in columns if (text := name_in(row, at))}
                if self.apart:
                    yield from ((number, at, _halves([text])) for at, text in cells.items())
                elif cells:
                    yield number, -1, _halves(list(cells.values()))


@dataclass(slots=True)
class Reading:
    """`doubts` are what a person should settle."""

    tables: list[Table] = field(default_factory=list)
    is_swapped: bool = False
    doubts: list[Phrase] = field(default_factory=list)

    @property
    def pupils(self) -> dict[Place, Halves]:
        return {
            (number, row, column): (last, first) if self.is_swapped else (first, last)
            for number, table in enumerate(self.tables)
            for row, column, (first, last) in table.pupils()
        }

    @property
    def names(self) -> list[str]:
        return list(map(joined, self.pupils.values()))

    @property
    def skipped(self) -> list[str]:
        used = {place[:2] for place in self.pupils}
        return [
            shown(row)
            for number, table in enumerate(self.tables)
            for at, row in enumerate(table.rows)
            if (number, at) not in used
        ]


def joined(halves: Halves) -> str:
    return " ".join(halves).strip()


def shown(row: list[str]) -> str:
    return " · ".join(filter(None, row))


def name_in(row: list[str], column: int) -> str:
    """Without numbering or an e-mail address. Empty if no letter is left."""
    cell = row[column] if 0 <= column < len(row) else ""
    text = ADDRESS.sub("", NUMBERING.sub("", cell)).strip()
    return text if any(map(str.isalpha, text)) else ""


def _halves(cells: list[str]) -> Halves:
    if len(cells) > 1:
        return cells[0], " ".join(cells[1:])
    last, *later = filter(None, map(str.strip, cells[0].split(",")))
    suffixes = list(filter(SUFFIX.fullmatch, later))
    first = [piece for piece in later if piece not in suffixes]
    if not first:
        *first, last = last.split(" ", 1)
    return " ".join(first), " ".join([last, *suffixes])
