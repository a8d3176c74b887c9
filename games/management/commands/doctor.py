from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from games.operations.checkup import database, disk, services


class Command(BaseCommand):
    help = "Check the site's set-up, and say how to mend what would not work."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mail", default="", metavar="ADDRESS", help="send a test message")

    def handle(self, *args: Any, mail: str, **options: Any) -> None:
        mistakes: dict[str, None] = {}
        for part, mistake in _findings(mail):
            self.stdout.write(f"{part}: {'FAILED' if mistake else 'ok'}")
            if mistake:
                mistakes[mistake] = None
        for note in _notes():
            self.stdout.write(f"Note: {note}")
        if mistakes:
            raise CommandError("\n".join(mistakes))
        self.stdout.write(f"The set-up works.{f' A test message went to {mail}.' * bool(mail)}")


def _findings(test_address: str) -> Iterator[tuple[str, str | None]]:
    yield "Data folder", disk.writable()
    yield connection.display_name, database.reachable() or database.sound()
    if settings.REDIS_URL:
        yield "Redis", services.redis_answers()
    if settings.MAIL_ENABLED or test_address:
        yield "Mail", services.mail_leaves(test_address)


def _notes() -> Iterator[str]:
    if not settings.PUBLIC_URL:
        yield "behind a proxy or a tunnel, set PUBLIC_URL."
    if not settings.MAIL_ENABLED:
        yield "without EMAIL_URL, players cannot reset their own passwords."
    if connection.vendor == "postgresql" and not settings.REDIS_URL:
        yield "more than one process needs REDIS_URL."
    if settings.DEBUG:
        yield "DOUBLECROSS_DEBUG shows the site's insides to visitors."
