"""Runs of losses, and the levels beaten."""

from games.models import Outcome, Seat
from games.queries.duels import Duel, latest_duels


def losses_in_a_row(duel: Duel) -> list[Duel]:
    """This match and the one decided before it, if both were lost. Otherwise none."""
    last = latest_duels(duel.own.user_id, 2, pk__lte=duel.match.pk, winner__isnull=False)
    both_lost = [it.own.outcome for it in last] == [Outcome.LOST] * 2
    return last if both_lost and duel.own.outcome == Outcome.LOST else []


def beaten_levels(user_id: int | None) -> set[str]:
    if user_id is None:
        return set()
    wins = Seat.objects.filter(user=user_id, level_beaten__gt="")
    return set(wins.values_list("level_beaten", flat=True).distinct())
