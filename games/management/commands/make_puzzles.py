from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from games.coach.puzzle_making import SHIPPED, Batch, make_set
from games.coach.puzzles import FILE


class Command(BaseCommand):
    help = "Find and prove the site's puzzles. The defaults give the set that it ships with."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--each", type=int, help="make one batch, with so many of each kind")
        parser.add_argument("--games", type=int, help="make one batch, from at most so many games")
        parser.add_argument("--output", type=Path, default=FILE)

    def handle(
        self, *args: Any, seed: int, each: int | None, games: int | None, output: Path, **_: Any
    ) -> None:
        usual = SHIPPED[0]
        one = Batch(
            usual.each if each is None else each, usual.most_games if games is None else games
        )
        puzzles = make_set(seed, SHIPPED if each is None and games is None else [one])
        output.write_text("".join(f"{puzzle.as_row()}\n" for puzzle in puzzles))
        counts = Counter(f"{puzzle.theme}, {puzzle.difficulty}" for puzzle in puzzles)
        for kind, count in sorted(counts.items()):
            self.stdout.write(f"{count:4} {kind}")
        self.stdout.write(f"{len(puzzles)} puzzles in {output}")
