"""Knock-out: the winners of neighbouring boards meet, until one is left."""

from django.utils.translation import gettext_lazy as _

from games.features.tournaments.formats.base import Format
from games.features.tournaments.formats.story import Meeting, Merit, Pair, Story


class Knockout(Format):
    key, name = "knockout", _("Knock-out")
    note = _("Winners go on, up to a final.")
    has_places_if_ended_early = False  # half a bracket says nothing about who was best
    chart = "bracket"
    shows_score = False
    tie_breaks = ((_("Round reached"), 0),)

    def round_count(self, players: int, asked: int, cycles: int) -> int:
        return (players - 1).bit_length()

    def pairs(self, story: Story) -> list[Pair]:
        """The absent keep their place, and lose when their board is due."""
        if story.round:
            left = [goes_on(story, it) for it in story.meetings if it.round == story.round]
            couples = zip(left[::2], left[1::2], strict=False)
            return [story.seated(*sorted(couple, key=story.seeds.index)) for couple in couples]
        seeds = dict(enumerate(story.seeds))
        order = bracket(self.round_count(len(seeds), 0, 1))
        return [
            (seeds[it], seeds.get(low)) for it, low in zip(order[::2], order[1::2], strict=False)
        ]

    def merits(self, story: Story) -> dict[int, Merit]:
        """The round reached. The champion reaches the one after the final."""
        reached = dict.fromkeys(story.seeds, 1)
        reached |= {goes_on(story, meeting): meeting.round + 1 for meeting in story.meetings}
        return {player: (round_,) for player, round_ in reached.items()}

    def coming(self, story: Story) -> dict[int, list[int]]:
        through = {it[1:3]: goes_on(story, it) for it in story.meetings}
        left = [
            [through[pair]] if pair in through else list(filter(None, pair))
            for pair in story.latest
        ]
        return {through[it]: left[at ^ 1] for at, it in enumerate(story.latest) if it in through}

    def is_out(self, merit: Merit, played: int) -> bool:
        """Every round that the player has reached is one that they have finished."""
        return bool(merit) and merit[0] <= played


def bracket(rounds: int) -> list[int]:
    """Seeds from top to bottom, so placed that the best meet last.

    >>> bracket(3)
    [0, 7, 3, 4, 1, 6, 2, 5]
    """
    order = [0]
    for _round in range(rounds):
        order = [seed for upper in order for seed in (upper, 2 * len(order) - 1 - upper)]
    return order


def goes_on(story: Story, meeting: Meeting) -> int:
    """The winner, or the higher seed if both lost."""
    if meeting.winner is not None:
        return meeting.winner
    return next(player for player in story.seeds if player in (meeting.first, meeting.second))
