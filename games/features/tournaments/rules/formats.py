"""The formats that are played in rounds, by the key that a tournament stores."""

from typing import Protocol

from games.features.tournaments.rules import knockout, round_robin, swiss
from games.features.tournaments.rules.story import Merit, Pair, Story


class RoundFormat(Protocol):
    def round_count(self, players: int, asked: int, cycles: int) -> int: ...

    def pairs(self, story: Story) -> list[Pair]: ...

    def merits(self, story: Story) -> dict[int, Merit]: ...


FORMATS: dict[str, RoundFormat] = {"swiss": swiss, "knockout": knockout, "round_robin": round_robin}


def next_round(key: str, story: Story, rounds: int) -> list[Pair]:
    """Empty once the tournament is over."""
    return FORMATS[key].pairs(story) if story.round < rounds else []
