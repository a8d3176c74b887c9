"""The geometry of a board. A set of lines is an int with one bit for each line."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from games.rules.errors import OffBoard

MAX_SIDE = 12

Dot = tuple[int, int]

_LINE_NAME = re.compile(r"([a-z])([0-9]{1,2})\s*[-–—]?\s*([a-z])([0-9]{1,2})")


class Start(StrEnum):
    STANDARD = "standard"
    SWEDISH = "swedish"
    ICELANDIC = "icelandic"
    QUICK = "quick"


@dataclass(frozen=True, slots=True)
class Board:
    """`rows` by `cols` boxes. Boxes count row by row; lines go across first, then down."""

    rows: int
    cols: int

    def __post_init__(self) -> None:
        if not (1 <= self.rows <= MAX_SIDE and 1 <= self.cols <= MAX_SIDE):
            raise ValueError(f"a board has 1 to {MAX_SIDE} boxes a side")

    @property
    def box_count(self) -> int:
        return self.rows * self.cols

    @property
    def across_count(self) -> int:
        return (self.rows + 1) * self.cols

    @property
    def line_count(self) -> int:
        return self.across_count + self.rows * (self.cols + 1)

    @property
    def full(self) -> int:
        return (1 << self.line_count) - 1

    @property
    def box_lines(self) -> tuple[tuple[int, int, int, int], ...]:
        """Each box's top, bottom, left and right line."""
        return _box_lines(self)

    @property
    def box_masks(self) -> tuple[int, ...]:
        return _box_masks(self)

    @property
    def line_boxes(self) -> tuple[tuple[int, ...], ...]:
        """The one or two boxes beside each line."""
        return _line_boxes(self)

    def across(self, row: int, col: int) -> int:
        """The line from dot (row, col) to the right."""
        if not (0 <= row <= self.rows and 0 <= col < self.cols):
            raise OffBoard("that line is off the board")
        return row * self.cols + col

    def down(self, row: int, col: int) -> int:
        """The line from dot (row, col) downwards."""
        if not (0 <= row < self.rows and 0 <= col <= self.cols):
            raise OffBoard("that line is off the board")
        return self.across_count + row * (self.cols + 1) + col

    def between(self, one: Dot, other: Dot) -> int:
        (row, col), end = sorted((one, other))
        if end == (row, col + 1):
            return self.across(row, col)
        if end == (row + 1, col):
            return self.down(row, col)
        raise OffBoard("a line joins two neighbouring dots, across or down")

    def check(self, line: int) -> None:
        if type(line) is not int or not 0 <= line < self.line_count:
            raise OffBoard(f"a line is a whole number from 0 to {self.line_count - 1}")

    def dots(self, line: int) -> tuple[Dot, Dot]:
        self.check(line)
        if line < self.across_count:
            row, col = divmod(line, self.cols)
            return (row, col), (row, col + 1)
        row, col = divmod(line - self.across_count, self.cols + 1)
        return (row, col), (row + 1, col)

    def name(self, line: int) -> str:
        """The name people see, as in `c3–c4`."""
        return "–".join(f"{chr(ord('a') + col)}{row + 1}" for row, col in self.dots(line))

    def named(self, name: str) -> int:
        """The line with this name, in either direction, with any dash or none."""
        found = _LINE_NAME.fullmatch(name.strip().lower())
        if not found:
            raise OffBoard("a line is named by its two dots, as in c3-c4")
        one, other = ((int(found[group + 1]) - 1, ord(found[group]) - ord("a")) for group in (1, 3))
        return self.between(one, other)

    def border(self, start: Start) -> int:
        """The lines that every round with this start begins with."""
        if start in (Start.STANDARD, Start.QUICK):
            return 0
        lines = [self.down(row, 0) for row in range(self.rows)]
        lines += [self.across(self.rows, col) for col in range(self.cols)]
        if start == Start.SWEDISH:
            lines += [self.down(row, self.cols) for row in range(self.rows)]
            lines += [self.across(0, col) for col in range(self.cols)]
        return sum(1 << line for line in lines)

    def opposite(self, line: int) -> int:
        """Where a half turn of the board puts this line."""
        if line < self.across_count:
            return self.across_count - 1 - line
        return self.line_count - 1 - (line - self.across_count)

    def undrawn(self, drawn: int) -> list[int]:
        return [line for line in range(self.line_count) if not drawn >> line & 1]

    def sides(self, drawn: int, box: int) -> int:
        return (drawn & self.box_masks[box]).bit_count()

    def closed_by(self, drawn: int, line: int) -> tuple[int, ...]:
        """The boxes that drawing this undrawn line would close."""
        return tuple(box for box in self.line_boxes[line] if self.sides(drawn, box) == 3)

    def is_safe(self, drawn: int, line: int) -> bool:
        """Whether this undrawn line neither closes a box nor gives one a third side."""
        return all(self.sides(drawn, box) < 2 for box in self.line_boxes[line])


@cache
def _box_lines(board: Board) -> tuple[tuple[int, int, int, int], ...]:
    return tuple(
        (board.across(r, c), board.across(r + 1, c), board.down(r, c), board.down(r, c + 1))
        for r in range(board.rows)
        for c in range(board.cols)
    )


@cache
def _box_masks(board: Board) -> tuple[int, ...]:
    return tuple(sum(1 << line for line in lines) for lines in board.box_lines)


@cache
def _line_boxes(board: Board) -> tuple[tuple[int, ...], ...]:
    boxes: list[tuple[int, ...]] = [()] * board.line_count
    for box, lines in enumerate(board.box_lines):
        for line in lines:
            boxes[line] += (box,)
    return tuple(boxes)
