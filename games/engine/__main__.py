"""`python -m games.engine --level master` speaks the engine protocol."""

import argparse
import io
import sys

from games.engine.levels import DEFAULT_LEVEL, LEVELS
from games.engine.protocol import serve


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m games.engine",
        description="Read 'ROWS COLS MILLISECONDS [LINE ...]'; answer 'LINE VALUE exact|estimate'.",
    )
    parser.add_argument("--level", choices=LEVELS, default=DEFAULT_LEVEL)
    parser.add_argument("--seed", type=int, help="seeds the choice among equal lines")
    options = parser.parse_args()
    stdin = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")
    serve(options.level, stdin, sys.stdout, options.seed)


if __name__ == "__main__":
    main()
