"""`manage.py` in a checkout, `doublecross` once installed."""

import os
import sys

from django.core.management import execute_from_command_line

STATELESS_COMMANDS = {"engine", "analyse", "bridge", "help", "--help", "-h", "--version"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if len(sys.argv) < 2 or sys.argv[1] in STATELESS_COMMANDS:
        os.environ["DOUBLECROSS_STATELESS"] = "1"
    execute_from_command_line(sys.argv)
