"""What each line on a game clock cost its player, against how long the site could have taken it."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from benchmarks.site.stubborn import Ledger

# With no increment, what a bank lost is what its line was charged.
GAME_CLOCK = {"seconds": 120, "increment": 0}


class Timed(NamedTuple):
    code: str
    round: int
    ply: int
    seat: int
    time_left: int


class Charge(NamedTuple):
    """In seconds. `turn` is the longest that the line can have been waited for."""

    line: Timed
    charged: float
    turn: float
    outage: float

    @property
    def excess(self) -> float:
        return self.charged - (self.turn - self.outage)


def charges(
    lines: list[Timed], ledger: Ledger, outages: list[tuple[float, float]]
) -> Iterator[Charge]:
    """`lines` are in order within each round."""
    for _round, drawn in groupby(lines, lambda line: line[:2]):
        banks: dict[int, int] = {}
        for before, line in pairwise(drawn):
            banks[before.seat] = before.time_left
            charged = banks.get(line.seat, GAME_CLOCK["seconds"] * 1000) - line.time_left
            began, ended = ledger.sent_at[before[:3]], ledger.seen_at[line[:3]]
            down = sum(max(0, min(ended, end) - max(began, start)) for start, end in outages)
            yield Charge(line, charged / 1000, ended - began, down)
