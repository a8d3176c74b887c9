from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from games.models import User
from games.names import name_key
from games.operations.backups import BackupError
from games.operations.checkup import database, disk


class OperatorCommand(BaseCommand):
    """Trouble with a file or the database is a sentence, not a traceback."""

    # From Django 6.1 they open the database, which `restore` may be here to replace.
    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        # Before the pool is asked, which would take seconds to say only that it failed.
        if connection.vendor == "postgresql" and (mistake := database.reachable()):
            raise CommandError(mistake)
        try:
            return super().execute(*args, **options)
        except DatabaseError as error:
            mistake = database.reachable() or database.sound()
            raise CommandError(mistake or f"Cannot use the database: {error}") from error
        except OSError as error:
            raise CommandError(disk.writable() or error) from error
        except BackupError as error:
            raise CommandError(error) from error

    def account(self, name: str) -> User:
        if user := User.objects.filter(name_key=name_key(name), is_guest=False).first():
            return user
        raise CommandError(f"No account is named {name}.")
