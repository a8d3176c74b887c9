"""One of our levels in this process, which is quicker than a pipe when it hardly thinks."""

from collections.abc import Sequence
from random import Random
from typing import Self

from games.engine.answers import Answer
from games.engine.play import choose
from games.rules import Board

AMPLE_MILLISECONDS = 60_000


class LocalPlayer:
    """Only for levels that stop at a limit of their own: it is never short of time."""

    def __init__(self, level: str, seed: int = 0) -> None:
        self.name, self._rng = level, Random(seed)
        self.answers = self.late_answers = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        pass

    def ask(self, board: Board, lines: Sequence[int], _milliseconds: int) -> Answer:
        self.answers += 1
        drawn = sum(1 << line for line in lines)
        return choose(board, drawn, self.name, AMPLE_MILLISECONDS, self._rng)
