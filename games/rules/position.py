"""One round so far."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from games.rules.board import Board, Start
from games.rules.errors import LineTaken
from games.rules.seats import leader, next_seat

Exit = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Position:
    """`lines` and `movers` leave out a starting border and a quick start's `given` lines.

    `drawn` includes them. `exits` has the ply at which each seat that is out left, and the seat.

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
    given: tuple[int, ...] = ()
    seats: int = 2
    exits: tuple[Exit, ...] = ()

    @classmethod
    def opening(
        cls,
        board: Board,
        start: Start = Start.STANDARD,
        first: int = 0,
        given: tuple[int, ...] = (),
        seats: int = 2,
    ) -> Self:
        drawn = board.border(start) | sum(1 << line for line in set(given))
        return cls(board, start, drawn, (), (), (None,) * board.box_count, first, given, seats)

    @classmethod
    def after(
        cls,
        board: Board,
        lines: Iterable[int],
        start: Start = Start.STANDARD,
        first: int = 0,
        given: tuple[int, ...] = (),
        seats: int = 2,
        exits: tuple[Exit, ...] = (),
    ) -> Self:
        position = cls.opening(board, start, first, given, seats)._after_exits(exits)
        for line in lines:
            position = position.draw(line)._after_exits(exits)
        return position

    @property
    def began_with(self) -> list[int]:
        """The lines that belong to nobody."""
        border = self.board.border(self.start)
        return [n for n in range(self.board.line_count) if border >> n & 1 or n in self.given]

    @property
    def out(self) -> list[int]:
        """The seats that are skipped. Their boxes stay, but cannot win."""
        return [seat for _ply, seat in self.exits]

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
    def boxes(self) -> tuple[int, ...]:
        return tuple(map(self.owners.count, range(self.seats)))

    @property
    def winner(self) -> int | None:
        """The seat with most boxes on a full board; None for a tie or an open round."""
        return leader(self.boxes, self.out) if self.is_over else None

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
            self.turn if closed else next_seat(self.turn, self.seats, self.out),
            self.given,
            self.seats,
            self.exits,
        )

    def at(self, ply: int) -> Self:
        """This round as it stood after `ply` lines."""
        lines = self.lines[:ply]
        return self.after(
            self.board, lines, self.start, self.first, self.given, self.seats, self.exits
        )

    def back_to(self, ply: int) -> Self:
        """With the later lines taken back. Whoever has left since stays out."""
        return replace(self, exits=tuple((min(at, ply), seat) for at, seat in self.exits)).at(ply)

    def without(self, seat: int) -> Self:
        """The position once this seat has left. Somebody must remain."""
        if len({seat, *self.out}) == self.seats:
            raise ValueError("the last player cannot leave")
        left = replace(self, exits=(*self.exits, (self.ply, seat)))
        if self.turn != seat:
            return left
        return replace(left, turn=next_seat(seat, self.seats, left.out))

    def _after_exits(self, exits: tuple[Exit, ...]) -> Self:
        position = self
        for ply, seat in exits:
            if ply == self.ply:
                position = position.without(seat)
        return position
