"""Which feature answers each question of `games.queries.privacy`."""

from games.features.classes.queries.circles import circles
from games.features.groups.queries import are_acquainted
from games.features.tournaments.queries import audience, known_names

__all__ = ["are_acquainted", "audience", "circles", "known_names"]
