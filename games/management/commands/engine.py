import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.engine.levels import DEFAULT_LEVEL, LEVELS
from games.engine.protocol import serve


class Command(BaseCommand):
    help = "Run the engine on standard input and output."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--level", choices=LEVELS, default=DEFAULT_LEVEL)

    def handle(self, *args: Any, level: str, **options: Any) -> None:
        serve(level, sys.stdin, sys.stdout)
