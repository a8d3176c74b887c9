"""The puzzles that come with the site. `puzzle_making` writes their file."""

import json
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path
from random import Random

from games.coach import codes
from games.coach.exercises import key_of
from games.rules import Board, Position

FILE = Path(__file__).with_name("puzzles.jsonl")


class Theme(StrEnum):
    DOUBLE_CROSS = "double-cross"
    LOOP = "loop"
    TAKE_ALL = "take-all"
    HANDOUT = "handout"
    OPENING_ORDER = "opening-order"
    SACRIFICE = "sacrifice"
    SAFE_LINE = "safe-line"


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class Puzzle:
    """Seat 0 is to move after `lines`, and can win."""

    number: int
    theme: Theme
    difficulty: Difficulty
    board: Board
    first: int
    lines: tuple[int, ...]

    @cached_property
    def position(self) -> Position:
        return Position.after(self.board, self.lines, first=self.first)

    @cached_property
    def key(self) -> str:
        return key_of(self.board, sum(1 << line for line in self.lines))

    def as_row(self) -> str:
        return json.dumps(
            {
                "theme": self.theme,
                "difficulty": self.difficulty,
                "size": [self.board.rows, self.board.cols],
                "first": self.first,
                "lines": codes.encode(self.lines),
            }
        )


@cache
def all_puzzles() -> tuple[Puzzle, ...]:
    """Numbered from 1. Each batch of the set has its easy ones first."""
    return tuple(
        Puzzle(
            number,
            Theme(row["theme"]),
            Difficulty(row["difficulty"]),
            Board(*row["size"]),
            row["first"],
            tuple(codes.decode(row["lines"])),
        )
        for number, row in enumerate(map(json.loads, FILE.read_text().splitlines()), 1)
    )


def daily_puzzle(day: date) -> Puzzle:
    """None comes round again before all the others have."""
    order = Random(0).sample(all_puzzles(), len(all_puzzles()))
    return order[day.toordinal() % len(order)]
