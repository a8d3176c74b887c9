"""Seeded positions, reached by random safe lines."""

from random import Random

from games.rules import Board

ATTEMPTS = 1000


def safe_opening(board: Board, count: int, rng: Random) -> list[int]:
    for _ in range(ATTEMPTS):
        lines: list[int] = []
        drawn = 0
        # A line that is unsafe stays so, which makes one pass a uniform choice at every step.
        for line in rng.sample(range(board.line_count), board.line_count):
            if len(lines) < count and board.is_safe(drawn, line):
                lines.append(line)
                drawn |= 1 << line
        if len(lines) == count:
            return lines
    raise ValueError(f"{count} safe lines do not fit on {board.rows}×{board.cols}")
