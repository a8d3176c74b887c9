"""Who plays whom next at a club night."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, product

Pair = tuple[int, int]

# Two players meet again, though fresher opponents are about, once their waits add up to this
# for each meeting too many.
PATIENCE_SECONDS = 120
# Those whose matches end together come back a moment apart.
SETTLE_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Field:
    """`waited` holds the seconds of those who are free; `around` also has those still playing."""

    waited: Mapping[int, float]
    around: Collection[int]
    meetings: Callable[[int, int], int]
    barred: Callable[[int, int], bool] = lambda _one, _other: False

    def pairs(self) -> list[Pair]:
        """Whoever has waited longest is served first, with the opponent they have met least."""
        queue = sorted(self.waited, key=lambda player: (-self.waited[player], player))
        fewest = {player: self._fewest_meetings(player) for player in queue}

        def suits(one: int, other: int) -> bool:
            waits = self.waited[one], self.waited[other]
            surplus = self.meetings(one, other) - min(fewest[one], fewest[other])
            is_overdue = min(waits) >= SETTLE_SECONDS and sum(waits) >= surplus * PATIENCE_SECONDS
            return (surplus <= 0 or is_overdue) and not self.barred(one, other)

        pairs: list[Pair] = []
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
    player: int, unmatched: list[int], pairs: list[Pair], suits: Callable[[int, int], bool]
) -> bool:
    """Two who do not suit each other may each suit half of a pair already made."""
    for other, (index, pair) in product(unmatched, enumerate(pairs)):
        for left, right in (pair, pair[::-1]):
            if suits(player, left) and suits(other, right):
                pairs[index : index + 1] = [(left, player), (right, other)]
                unmatched.remove(other)
                return True
    return False
