"""A club night: whoever is free and on its page is paired again, until the time is up."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain, product
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.features.tournaments.formats.base import Format, Step, Words
from games.features.tournaments.formats.story import Merit, Pair, Story
from games.models import Mode

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from games.features.tournaments.models import Tournament

Couple = tuple[int, int]

# Two players meet again, though fresher opponents are about, once their waits add up to this
# for each meeting too many.
PATIENCE_SECONDS = 120
# Those whose matches end together come back a moment apart.
SETTLE_SECONDS = 5


class Club(Format):
    key, name = "club", _("Club night")
    words = Words(
        untitled=name,
        removed=_("The host has removed you from this club night."),
        over=_("This club night is over."),
        full=_("This club night is full."),
        name_here=_("Name at this club night"),
        way_back=_("Back to the club night"),
        end_it=_("End the club night?"),
        no_boards=_("Boards appear here as soon as two players are ready."),
        file_name="club-night",
    )
    mode = Mode.CLUB
    settings = ("minutes",)
    seed_order = ("pk",)
    takes_latecomers = needs_presence = True
    shows_score = False

    def pairs(self, story: Story) -> list[Pair]:
        met = Counter(map(frozenset, story.latest))
        starts: Counter[int | None] = Counter(first for first, _second in story.latest)
        starts.subtract(second for _first, second in story.latest)
        field = Field(
            story.waited,
            around={*story.expected, *story.playing}.difference(story.absent),
            meetings=lambda *players: met[frozenset(players)],
            barred=lambda *players: frozenset(players) in story.barred,
        )
        return [
            (two, one) if starts[two] < starts[one] else (one, two) for one, two in field.pairs()
        ]

    def merits(self, story: Story) -> dict[int, Merit]:
        return {player: (story.scores[player], story.boxes[player]) for player in story.seeds}

    def why_not_start(self, tournament: "Tournament", players: int) -> "StrOrPromise":
        if not tournament.minutes:
            return _("A club night is started from its host’s screen.")
        if tournament.options.turn_seconds is None:
            return _("A club night needs a clock, so that nobody holds it up.")
        return ""

    def next_step(self, tournament: "Tournament", story: Story, now: datetime) -> Step | None:
        if not tournament.has_started:
            return Step({"ends_at": now + timedelta(minutes=tournament.minutes), "due_at": None})
        return Step({}, pairs) if (pairs := self.pairs(story)) else None


@dataclass(frozen=True, slots=True)
class Field:
    """`waited` holds the seconds of those who are free; `around` also has those still playing."""

    waited: Mapping[int, float]
    around: Collection[int]
    meetings: Callable[[int, int], int]
    barred: Callable[[int, int], bool] = lambda _one, _other: False

    def pairs(self) -> list[Couple]:
        """Whoever has waited longest is served first, with the opponent they have met least."""
        queue = sorted(self.waited, key=lambda player: (-self.waited[player], player))
        fewest = {player: self._fewest_meetings(player) for player in queue}

        def suits(one: int, other: int) -> bool:
            waits = self.waited[one], self.waited[other]
            surplus = self.meetings(one, other) - min(fewest[one], fewest[other])
            is_overdue = min(waits) >= SETTLE_SECONDS and sum(waits) >= surplus * PATIENCE_SECONDS
            return (surplus <= 0 or is_overdue) and not self.barred(one, other)

        pairs: list[Couple] = []
        unmatched: list[int] = []
        while queue:
            player = queue.pop(0)
            opponent = self._least_met(player, (it for it in queue if suits(player, it)))
            if opponent is not None:
                queue.remove(opponent)
                pairs.append((player, opponent))
            elif not _seat_by_swap(player, unmatched, pairs, suits):
                unmatched.append(player)
        return pairs

    def _fewest_meetings(self, player: int) -> int:
        others = (other for other in chain(self.waited, self.around) if other != player)
        freshest = self._least_met(player, (it for it in others if not self.barred(player, it)))
        return 0 if freshest is None else self.meetings(player, freshest)

    def _least_met(self, player: int, others: Iterable[int]) -> int | None:
        """The first such. Stopping at a stranger keeps a big night's pairing quick."""
        met = {}
        for other in others:
            met[other] = self.meetings(player, other)
            if not met[other]:
                break
        return min(met, key=met.__getitem__, default=None)


def _seat_by_swap(
    player: int, unmatched: list[int], pairs: list[Couple], suits: Callable[[int, int], bool]
) -> bool:
    """Two who do not suit each other may each suit half of a pair already made."""
    for other, (index, pair) in product(unmatched, enumerate(pairs)):
        for left, right in (pair, pair[::-1]):
            if suits(player, left) and suits(other, right):
                pairs[index : index + 1] = [(left, player), (right, other)]
                unmatched.remove(other)
                return True
    return False
