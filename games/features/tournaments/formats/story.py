"""A tournament as far as it has got."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

# In seat order. A bye has no second player.
Pair = tuple[int, int | None]
# What a format ranks by, most important first. More is better.
Merit = tuple[int, ...]


class Meeting(NamedTuple):
    """A decided pairing. With no winner, both lost."""

    round: int
    first: int
    second: int | None
    winner: int | None
    boxes: tuple[int, int] = (0, 0)
    is_walkover: bool = False


@dataclass(frozen=True)
class Story:
    """`seeds` has everyone who began, strongest first. `meetings` are in the order paired."""

    seeds: tuple[int, ...]
    meetings: tuple[Meeting, ...] = ()
    absent: Collection[int] = ()
    barred: Collection[frozenset[int]] = ()
    # Every pairing of the latest round, decided or not. With no rounds, that is all of them.
    latest: tuple[Pair, ...] = ()
    latest_round: int = 0
    had_boards: bool = False  # whether any of those had a match
    playing: Collection[int] = ()
    # Seconds, for those who are on the tournament's page and free.
    waited: Mapping[int, float] = field(default_factory=dict)
    expected: Collection[int] = ()  # on that page or at a board a moment ago

    @cached_property
    def round(self) -> int:
        return max((meeting.round for meeting in self.meetings), default=0)

    @cached_property
    def scores(self) -> Counter[int]:
        return Counter(meeting.winner for meeting in self.meetings if meeting.winner is not None)

    @cached_property
    def boxes(self) -> Counter[int]:
        return Counter(
            {player: sum(side.boxes for side in self.of(player)) for player in self.seeds}
        )

    @cached_property
    def extra_starts(self) -> Counter[int]:
        """How many more matches each has started than followed in."""
        starts = Counter(it.first for it in self.meetings if it.second is not None)
        starts.subtract(it.second for it in self.meetings if it.second is not None)
        return starts

    def of(self, player: int) -> list["Side"]:
        """This player's meetings, without byes."""
        return self._sides.get(player, [])

    def seated(self, one: int, other: int) -> Pair:
        """Whoever has started less starts; then whoever followed last time; then `one`."""

        def claim(player: int) -> tuple[int, bool]:
            return self.extra_starts[player], any(side.started for side in self.of(player)[-1:])

        return (other, one) if claim(other) < claim(one) else (one, other)

    @cached_property
    def _sides(self) -> dict[int, list["Side"]]:
        sides: dict[int, list[Side]] = {}
        for _round, first, second, winner, boxes, _is_walkover in self.meetings:
            if second is not None:
                sides.setdefault(first, []).append(Side(second, True, winner == first, boxes[0]))
                sides.setdefault(second, []).append(Side(first, False, winner == second, boxes[1]))
        return sides


class Side(NamedTuple):
    """A meeting as one of its players saw it."""

    opponent: int
    started: bool
    won: bool
    boxes: int


def ranks(merits: Mapping[int, Merit]) -> dict[int, int]:
    """Best first. Equals share a rank, and stay in the order given."""
    places: dict[Merit, int] = {}
    order = sorted(merits, key=merits.__getitem__, reverse=True)
    return {player: places.setdefault(merits[player], at) for at, player in enumerate(order, 1)}
