"""The engine as a text filter: one request a line in, one answer a line out."""

import io
import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from random import Random
from typing import TextIO

from games.engine.answers import Answer
from games.engine.levels import COMPILED_LEVELS, DEFAULT_LEVEL, LEVELS, check_level
from games.engine.play import choose
from games.rules import Board

MAX_REQUEST_CHARACTERS = 4096
MAX_MILLISECONDS = 3_600_000

DESCRIPTION = "Read 'ROWS COLS MILLISECONDS [LINE ...]'; answer 'LINE VALUE exact|estimate'."


def serve(level: str, stdin: TextIO, stdout: TextIO, seed: int | None = None) -> None:
    """Answer requests until `stdin` ends."""
    check_level(level)
    if level in COMPILED_LEVELS:
        from games.engine.analysis import warm

        warm()
    rng = Random(seed)
    for request in _requests(stdin):
        try:
            board, drawn, milliseconds = parse_request(request)
            lead = lead_after(board, map(int, request.split()[3:]))
            reply = format_answer(choose(board, drawn, level, milliseconds, rng, lead))
        except ValueError as error:
            reply = f"error: {error}"
        stdout.write(reply + "\n")
        stdout.flush()


def parse_request(request: str) -> tuple[Board, int, int]:
    """The board, its drawn lines and the milliseconds. Raises `ValueError` with the reason."""
    if len(request) > MAX_REQUEST_CHARACTERS:
        raise ValueError(f"a request has at most {MAX_REQUEST_CHARACTERS} characters")
    words = request.split()
    if len(words) < 3 or not all(word.isascii() and word.isdigit() for word in words):
        raise ValueError("a request is ROWS COLS MILLISECONDS [LINE ...], in whole numbers from 0")
    rows, cols, milliseconds, *lines = map(int, words)
    board = Board(rows, cols)
    if milliseconds > MAX_MILLISECONDS:
        raise ValueError(f"the time is at most {MAX_MILLISECONDS} milliseconds")
    drawn = 0
    for line in lines:
        board.check(line)
        if drawn >> line & 1:
            raise ValueError(f"line {line} is drawn twice")
        drawn |= 1 << line
    return board, drawn, milliseconds


def lead_after(board: Board, lines: Iterable[int]) -> int:
    """The mover's boxes minus the opponent's, once these lines are drawn in order."""
    drawn = lead = 0
    for line in lines:
        closed = len(board.closed_by(drawn, line))
        drawn, lead = drawn | 1 << line, lead + closed if closed else -lead
    return lead


def format_answer(answer: Answer) -> str:
    return f"{answer.line} {answer.value} {'exact' if answer.exact else 'estimate'}"


def _requests(stdin: TextIO) -> Iterator[str]:
    """Each line, cut short if it is over-long, so that no input can fill the memory."""
    while request := stdin.readline(MAX_REQUEST_CHARACTERS + 1):
        yield request
        while len(request) > MAX_REQUEST_CHARACTERS and not request.endswith("\n"):
            request = stdin.readline(MAX_REQUEST_CHARACTERS + 1)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--level", choices=LEVELS, default=DEFAULT_LEVEL)
    parser.add_argument("--seed", type=int, help="seeds the choice among equal lines")


def run(level: str, seed: int | None) -> None:
    stdin = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
    serve(level, stdin, sys.stdout, seed)
