"""What counts as a name, and when two names are the same. `services.names` applies it."""

from games.names.text import (
    ANIMALS,
    COLOURS,
    JOINERS,
    MAX_NAME,
    guest_name,
    marks,
    name_key,
    tidy_name,
    validate_username,
)

__all__ = [
    "ANIMALS",
    "COLOURS",
    "JOINERS",
    "MAX_NAME",
    "guest_name",
    "marks",
    "name_key",
    "tidy_name",
    "validate_username",
]
