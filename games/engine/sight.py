"""How far a level that uses the solver looks."""

from dataclasses import dataclass

MOST_LINKS_SEEN = 18


@dataclass(frozen=True, slots=True)
class Sight:
    """Limited by the position and not by time, so that a level is the same on every machine.

    Play is perfect from `links_seen` links. From `links_judged` it is by a search of `visits`.
    """

    links_seen: int
    links_judged: int = 0
    visits: int = 0
