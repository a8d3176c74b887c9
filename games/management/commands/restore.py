from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from games.management.base import OperatorCommand
from games.operations.backups import restore
from games.operations.leftovers import days_aside


class Command(OperatorCommand):
    help = "Replace the site's data with a backup. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        aside = restore(file)
        self.stdout.write(f"Restored {file}.")
        if aside:
            self.stdout.write(f"What the site held before is in {aside}.")
            self.stdout.write(
                f"The site deletes that in {days_aside()} day(s). Move it to keep it."
            )
