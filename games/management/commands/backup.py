from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from games.management.base import OperatorCommand
from games.operations.backups import back_up


class Command(OperatorCommand):
    help = "Write a consistent copy of the site to one file. The site may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        back_up(file)
        self.stdout.write(f"Saved {file}. Keep it private: it holds the site's secret key.")
