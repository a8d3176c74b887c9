from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.engine import program


class Command(BaseCommand):
    help = program.DESCRIPTION
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        program.add_arguments(parser)

    def handle(self, *args: Any, level: str, seed: int | None, **options: Any) -> None:
        program.run(level, seed)
