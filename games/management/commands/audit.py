from typing import Any

from django.core.management.base import CommandError

from games.management.base import OperatorCommand
from games.operations.audit import differences
from games.operations.database import migrate


class Command(OperatorCommand):
    help = "Replay every stored line, and check results, standings, ratings and places against it."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        found = 0
        for difference in differences():
            found += 1
            self.stdout.write(difference)
        if found:
            raise CommandError(f"Differences found: {found}.")
        self.stdout.write("Rounds, results and standings all agree with the stored lines.")
