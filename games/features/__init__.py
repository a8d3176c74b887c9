"""One folder for each thing built on top of matches and accounts. CONTRIBUTING.md lists the parts.

A feature may use those before it in `FEATURES`. The core uses none.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

FEATURES = (
    "study",
    "ladder",
    "archive",
    "lobby",
    "tournaments",
    "notifications",
    "classes",
    "moderation",
)


def declared(module: str, name: str) -> list[Any]:
    """The entries of this list, from every feature that has such a module and list."""
    paths = [f"{__name__}.{feature}.{module}" for feature in FEATURES]
    modules = [import_module(path) for path in paths if find_spec(path)]
    return [entry for found in modules for entry in getattr(found, name, [])]
