"""The ladder of opponents, weakest first. Matches store the keys, so a key never changes."""

from dataclasses import dataclass
from typing import NamedTuple

from games.engine.habits import Habits

MOST_LINKS_SEEN = 18


@dataclass(frozen=True, slots=True)
class Sight:
    """How far a level that uses the solver looks.

    It is limited by the position and not by time, so that a level is the same on every machine.
    Play is perfect from `links_seen` links. From `links_judged` it is by a search of `visits`.
    """

    links_seen: int
    links_judged: int = 0
    visits: int = 0


class Rung(NamedTuple):
    """`rating` is from `python -m benchmarks.engine ladder`. With no `style`, it has own code."""

    key: str
    rating: int
    style: Habits | Sight | None = None

    @property
    def needs_solver(self) -> bool:
        return isinstance(self.style, Sight) or self.key == STRONGEST_LEVEL


DEFAULT_LEVEL = "practice"
STRONGEST_LEVEL = "master"

LADDER = (
    Rung("beginner", 400),
    Rung("doodler", 560, Habits(notices_a_box=0.89, checks_both_sides=0.85, miscounts_by=2)),
    Rung("scribbler", 750, Habits(notices_a_box=0.94, checks_both_sides=0.9, miscounts_by=1)),
    Rung("spotter", 950, Habits(notices_a_box=0.98, checks_both_sides=0.96, miscounts_by=0.5)),
    Rung("practice", 1110),
    Rung("learner", 1270, Habits(remembers_double_cross=0.85)),
    Rung("regular", 1410, Habits(remembers_double_cross=0.97, remembers_it_in_loops=0.55)),
    Rung("club", 1520),
    Rung("counter", 1740, Sight(11)),
    Rung("planner", 1940, Sight(14)),
    Rung("captain", 2060, Sight(16)),
    Rung("expert", 2200, Sight(MOST_LINKS_SEEN)),
    Rung("tactician", 2390, Sight(21)),
    Rung("strategist", 2530, Sight(21, links_judged=25, visits=30)),
    Rung("veteran", 2660, Sight(21, links_judged=29, visits=50)),
    Rung("virtuoso", 2840, Sight(21, links_judged=34, visits=100)),
    Rung("champion", 3090, Sight(22, links_judged=42, visits=500)),
    Rung("master", 3320),
)
RUNGS = {rung.key: rung for rung in LADDER}
LEVELS = tuple(RUNGS)
RATINGS = {rung.key: rung.rating for rung in LADDER}
COMPILED_LEVELS = tuple(rung.key for rung in LADDER if rung.needs_solver)
# Plain Python: these need no worker, and are the only ones that play three or four seats.
PLAIN_LEVELS = tuple(rung.key for rung in LADDER if not rung.needs_solver)


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise ValueError(f"the level is one of {', '.join(LEVELS)}")
