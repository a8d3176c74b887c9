import os
import re
import subprocess
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.engine.protocol import MAX_MILLISECONDS
from games.management.bridge import Bridge, BridgeError, Engine


class Command(BaseCommand):
    help = "Put an engine online as the bot account whose token is in DOUBLECROSS_TOKEN."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--ms", type=int, default=1000, help="thinking time for each line")
        parser.add_argument("site", help="such as https://dots.example.org")
        parser.add_argument("command", nargs="+", help="the engine and its arguments, after --")

    def handle(self, *args: Any, site: str, command: list[str], ms: int, **options: Any) -> None:
        # Taken out of the environment, so that the engine never sees it.
        token = os.environ.pop("DOUBLECROSS_TOKEN", "").strip()
        if not re.fullmatch(r"[\w-]+", token, re.ASCII):
            raise CommandError("Set DOUBLECROSS_TOKEN to a token from /accounts/tokens/.")
        if not re.fullmatch(r"https?://[^\s/?#]+/?", site):
            raise CommandError("The site's address looks like https://dots.example.org.")
        if not 1 <= ms <= MAX_MILLISECONDS:
            raise CommandError(f"--ms is a number from 1 to {MAX_MILLISECONDS}.")
        try:
            pipe = subprocess.PIPE
            process = subprocess.Popen(command, stdin=pipe, stdout=pipe, errors="replace")
        except OSError as error:
            raise CommandError(f"Cannot start {command[0]}: {error.strerror}.") from None
        try:
            with suppress(KeyboardInterrupt):
                Bridge(site, token, Engine(process), ms, self._say).run()
        except BridgeError as error:
            raise CommandError(error) from None
        finally:
            process.kill()

    def _say(self, sentence: str) -> None:
        self.stdout.write(sentence)
        self.stdout.flush()
