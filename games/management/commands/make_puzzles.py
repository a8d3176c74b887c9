from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from games.coach.puzzle_making import make_puzzles
from games.coach.puzzles import FILE


class Command(BaseCommand):
    help = "Find and prove the site's puzzles. The defaults give the set that it ships with."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--each", type=int, default=18, help="for each theme and difficulty")
        parser.add_argument("--games", type=int, default=6_000, help="the most to search")
        parser.add_argument("--output", type=Path, default=FILE)

    def handle(self, *args: Any, seed: int, each: int, games: int, output: Path, **_: Any) -> None:
        puzzles = make_puzzles(seed, each, games)
        output.write_text("".join(f"{puzzle.as_row()}\n" for puzzle in puzzles))
        counts = Counter(f"{puzzle.theme}, {puzzle.difficulty}" for puzzle in puzzles)
        for kind, count in sorted(counts.items()):
            self.stdout.write(f"{count:4} {kind}")
        self.stdout.write(f"{len(puzzles)} puzzles in {output}")
