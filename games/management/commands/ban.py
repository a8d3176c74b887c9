from argparse import ArgumentParser
from typing import Any

from games.features.moderation.services import set_banned
from games.management.base import OperatorCommand


class Command(OperatorCommand):
    help = "Sign an account out, resign its matches and take it off the leaderboard."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--lift", action="store_true", help="let the account back in")

    def handle(self, *args: Any, name: str, lift: bool, **options: Any) -> None:
        account = self.account(name)
        set_banned(None, account, not lift)
        self.stdout.write(f"{account.name} is {'no longer ' * lift}banned.")
