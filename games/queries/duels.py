"""A player's results against the computer. They are read from the matches, so guests have them."""

from dataclasses import dataclass

from games.engine.matching import even_level
from games.models import Ending, Match, Mode, Round, Seat

LATEST_MATCHES = 30


@dataclass(frozen=True, slots=True)
class Duel:
    """A match between one person and one level."""

    own: Seat
    level: str

    @property
    def match(self) -> Match:
        return self.own.match


def duel_in(seats: list[Seat], user_id: int | None) -> Duel | None:
    own = [seat for seat in seats if user_id and seat.user_id == user_id]
    levels = [seat.level for seat in seats if seat.level]
    return Duel(own[0], levels[0]) if own and levels and len(seats) == 2 else None


def suggested_level(user_id: int | None) -> str:
    return even_level(results(user_id))


def results(user_id: int | None) -> list[tuple[str, float]]:
    """The level and score of each recent round that was played without help, oldest first."""
    duels = {duel.match.pk: duel for duel in latest_duels(user_id)}
    rounds = Round.objects.filter(match__in=duels, assisted=False)
    decided = rounds.exclude(ending__in=("", Ending.STOPPED)).order_by("ended_at", "pk")
    return [
        (duels[match].level, 0.5 if winner is None else float(winner == duels[match].own.number))
        for match, winner in decided.values_list("match", "winner")
    ]


def latest_duels(user_id: int | None, most: int = LATEST_MATCHES, **match: object) -> list[Duel]:
    """Newest first. Keywords filter the matches."""
    if user_id is None:
        return []
    matches = Match.objects.filter(seats__user=user_id, mode=Mode.COMPUTER, **match)
    latest = matches.order_by("-pk").prefetch_related("seats")[:most]
    return list(filter(None, (duel_in(list(it.seats.all()), user_id) for it in latest)))
