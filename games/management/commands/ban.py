from argparse import ArgumentParser
from typing import Any

from games.features.moderation.queries import players_named
from games.features.moderation.services import set_banned
from games.management.base import OperatorCommand


class Command(OperatorCommand):
    help = "Sign an account out, resign its matches and take it off the leaderboard."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--lift", action="store_true", help="let the account back in")

    def handle(self, *args: Any, name: str, lift: bool, **options: Any) -> None:
        # A banned guest has no account, and a ban may have taken a reported name away.
        banned = list(players_named(name).filter(is_active=False)[:2]) if lift else []
        account = banned[0] if len(banned) == 1 else self.account(name)
        old = account.name
        set_banned(None, account, not lift)
        if account.name != old:
            self.stdout.write(f"A name was reported, so {old} is now {account.name}.")
        self.stdout.write(f"{account.name} is {'no longer ' * lift}banned.")
