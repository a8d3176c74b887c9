from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.engine import protocol


class Command(BaseCommand):
    help = protocol.DESCRIPTION
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        protocol.add_arguments(parser)

    def handle(self, *args: Any, level: str, seed: int | None, **options: Any) -> None:
        protocol.run(level, seed)
