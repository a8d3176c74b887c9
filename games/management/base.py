from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from games.models import User
from games.names import name_key
from games.operations.backups import BackupError


class OperatorCommand(BaseCommand):
    """Trouble with a file or the database is a sentence, not a traceback."""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except DatabaseError as error:
            raise CommandError(f"Cannot use the database: {error}") from error
        except (BackupError, OSError) as error:
            raise CommandError(error) from error

    def account(self, name: str) -> User:
        if user := User.objects.filter(name_key=name_key(name), is_guest=False).first():
            return user
        raise CommandError(f"No account is named {name}.")
