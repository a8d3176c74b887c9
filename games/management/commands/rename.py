from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError

from games.features.moderation.services import note_rename
from games.management.base import OperatorCommand
from games.services.accounts import rename


class Command(OperatorCommand):
    help = "Give an account another name."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("new_name")
        parser.add_argument("--free", action="store_true", help="let anyone take the old name")

    def handle(
        self, *args: Any, name: str, new_name: str, free: bool = False, **options: Any
    ) -> None:
        account = self.account(name)
        old = account.name
        try:
            rename(account, new_name)
        except ValidationError as error:
            raise CommandError(error.messages[0]) from error
        note_rename(None, account, old, removed=set() if free else {old})
        self.stdout.write(f"{name} is now {account.name}.")
