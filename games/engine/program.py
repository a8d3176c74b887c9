"""The protocol on standard input and output, for `python -m games.engine` and `manage.py`."""

import io
import sys
from argparse import ArgumentParser

from games.engine.levels import DEFAULT_LEVEL, LEVELS
from games.engine.protocol import serve

DESCRIPTION = "Read 'ROWS COLS MILLISECONDS [LINE ...]'; answer 'LINE VALUE exact|estimate'."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--level", choices=LEVELS, default=DEFAULT_LEVEL)
    parser.add_argument("--seed", type=int, help="seeds the choice among equal lines")


def run(level: str, seed: int | None) -> None:
    stdin = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
    serve(level, stdin, sys.stdout, seed)
