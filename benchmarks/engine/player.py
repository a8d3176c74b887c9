"""An engine in a process of its own."""

import shlex
import sys
from collections.abc import Sequence
from math import nan
from pathlib import Path
from subprocess import PIPE, Popen
from time import perf_counter
from typing import Self

from games.engine.answers import Answer
from games.engine.levels import LEVELS
from games.rules import Board


class EngineError(Exception):
    pass


class Player:
    """`engine` is one of our levels, or a command. The two times are those of the last answer."""

    def __init__(self, engine: str, seed: int = 0) -> None:
        self.name = engine
        ours = [sys.executable, "-m", "games.engine", "--level", engine, "--seed", str(seed)]
        self._command = ours if engine in LEVELS else shlex.split(engine)
        self.seconds = self.cpu_seconds = 0.0
        self.answers = self.late_answers = 0

    def __enter__(self) -> Self:
        try:
            self._process = Popen(self._command, stdin=PIPE, stdout=PIPE, text=True)
        except (OSError, IndexError) as error:
            raise EngineError(f"cannot start {self.name!r}: {error}") from error
        self.ask(Board(2, 2), [], 10)  # The first answer may wait for a compiler.
        self.answers = self.late_answers = 0
        return self

    def __exit__(self, *_exception: object) -> None:
        self._process.kill()
        self._process.communicate()

    def ask(self, board: Board, lines: Sequence[int], milliseconds: int) -> Answer:
        assert self._process.stdin
        assert self._process.stdout
        request = " ".join(map(str, (board.rows, board.cols, milliseconds, *lines)))
        cpu_before = self._cpu_time()
        started, reply = perf_counter(), ""
        try:
            print(request, file=self._process.stdin, flush=True)
            reply = self._process.stdout.readline()
            line, value, certainty = reply.split()
            answer = Answer(int(line), int(value), certainty == "exact")
        except (OSError, ValueError) as error:
            raise EngineError(f"{self.name} answered {reply!r} to {request!r}") from error
        self.seconds = perf_counter() - started
        self.cpu_seconds = self._cpu_time() - cpu_before
        self.answers += 1
        self.late_answers += 1000 * self.seconds > 1.2 * milliseconds + 20
        if answer.line in lines or not 0 <= answer.line < board.line_count:
            raise EngineError(f"{self.name} drew the illegal line {answer.line} after {request!r}")
        return answer

    def _cpu_time(self) -> float:
        """The main thread's, where Linux tells it. A busy machine does not add to it."""
        try:
            return int(Path(f"/proc/{self._process.pid}/schedstat").read_text().split()[0]) / 1e9
        except OSError:
            return nan
