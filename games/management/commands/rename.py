from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError

from games.management.base import OperatorCommand
from games.services.accounts import rename


class Command(OperatorCommand):
    help = "Give an account another name."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("new_name")

    def handle(self, *args: Any, name: str, new_name: str, **options: Any) -> None:
        try:
            rename(self.account(name), new_name)
        except ValidationError as error:
            raise CommandError(error.messages[0]) from error
        self.stdout.write(f"{name} is now {new_name}.")
