"""One round so far."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from games.rules.board import Board, Start
from games.rules.errors import LineTaken


@dataclass(frozen=True, slots=True)
class Position:
    """`lines` and `movers` leave out a starting border; `drawn` includes it.

    >>> position = Position.after(Board(1, 1), [0, 1, 2, 3])
    >>> position.boxes, position.winner
    ((0, 1), 1)
    """

    board: Board
    start: Start
    drawn: int
    lines: tuple[int, ...]
    movers: tuple[int, ...]
    owners: tuple[int | None, ...]
    turn: int

    @classmethod
    def opening(cls, board: Board, start: Start = Start.STANDARD, first: int = 0) -> Self:
        return cls(board, start, board.border(start), (), (), (None,) * board.box_count, first)

    @classmethod
    def after(
        cls, board: Board, lines: Iterable[int], start: Start = Start.STANDARD, first: int = 0
    ) -> Self:
        position = cls.opening(board, start, first)
        for line in lines:
            position = position.draw(line)
        return position

    @property
    def ply(self) -> int:
        return len(self.lines)

    @property
    def first(self) -> int:
        return self.movers[0] if self.movers else self.turn

    @property
    def lines_left(self) -> int:
        return self.board.line_count - self.drawn.bit_count()

    @property
    def is_over(self) -> bool:
        return self.drawn == self.board.full

    @property
    def boxes(self) -> tuple[int, int]:
        return self.owners.count(0), self.owners.count(1)

    @property
    def winner(self) -> int | None:
        """The seat with more boxes on a full board; None for a tie or an open round."""
        first, second = self.boxes
        if not self.is_over or first == second:
            return None
        return int(second > first)

    @property
    def undrawn(self) -> list[int]:
        return self.board.undrawn(self.drawn)

    @property
    def last_turn(self) -> tuple[int, ...]:
        """The latest lines that one player drew in a row."""
        begin = self.ply
        while begin and self.movers[begin - 1] == self.movers[-1]:
            begin -= 1
        return self.lines[begin:]

    def draw(self, line: int) -> Self:
        """The position after the mover draws `line`. Raises `IllegalLine`."""
        self.board.check(line)
        if self.drawn >> line & 1:
            raise LineTaken(f"{self.board.name(line)} is already drawn")
        closed = self.board.closed_by(self.drawn, line)
        owners = self.owners
        for box in closed:
            owners = (*owners[:box], self.turn, *owners[box + 1 :])
        return type(self)(
            self.board,
            self.start,
            self.drawn | 1 << line,
            (*self.lines, line),
            (*self.movers, self.turn),
            owners,
            self.turn if closed else 1 - self.turn,
        )

    def at(self, ply: int) -> Self:
        """This round as it stood after `ply` lines."""
        return self.after(self.board, self.lines[:ply], self.start, self.first)
