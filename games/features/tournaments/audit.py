"""The places on profiles are stored, so they are checked against the standings."""

from collections.abc import Iterator

from games.features.tournaments.queries import games_of, standings
from games.models import Tournament


def differences() -> Iterator[str]:
    for night in Tournament.objects.order_by("pk").iterator(100):
        entrants = list(night.entrants.order_by("pk"))
        final = standings(night, games_of(night), entrants) if night.finished else []
        places = {line.entrant.pk: line.place for line in final}
        for entrant in entrants:
            if entrant.place != (expected := places.get(entrant.pk)):
                what = f"Tournament {night.code}: entrant {entrant.pk}'s place"
                yield f"{what}: stored {entrant.place}, expected {expected}"
