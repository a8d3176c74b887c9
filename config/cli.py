"""`manage.py` in a checkout, `doublecross` once installed."""

import os
import sys
from importlib import import_module

from django.core.management import execute_from_command_line

from config.environment import SetupError

STATELESS_COMMANDS = {"engine", "analyse", "bridge", "help", "--help", "-h", "--version"}


def main() -> None:
    if sys.platform == "win32":
        sys.exit(
            "Doublecross does not run on Windows itself: install it inside WSL, or use Docker."
        )
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if len(sys.argv) < 2 or sys.argv[1] in STATELESS_COMMANDS:
        os.environ["DOUBLECROSS_STATELESS"] = "1"
    try:
        # Django would hide a mistake in the settings, and report its consequences instead.
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
        execute_from_command_line(sys.argv)
    except SetupError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
