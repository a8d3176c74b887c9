import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from games.management.base import OperatorCommand
from games.operations import daily_backups
from games.operations.backups import back_up


class Command(OperatorCommand):
    help = "Write a consistent copy of the site to one file. The site may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group(required=True)
        where.add_argument("file", type=Path, nargs="?")
        where.add_argument("--daily", action="store_true", help="today's, in the data folder")

    def handle(self, *args: Any, file: Path, daily: bool = False, **options: Any) -> None:
        if daily:
            os.nice(10)
            file = daily_backups.make()
        else:
            back_up(file)
        self.stdout.write(f"Saved {file}. Keep it private: it holds the site's secret key.")
