from collections.abc import Iterator
from contextlib import contextmanager

from games.features.tournaments.models import Tournament
from games.runtime import events
from games.services.locking import exclusive

# SQLite's lock is no queue: taken again at once, it would shut out a move that is waiting for it.
BREATH_SECONDS = 0.003


def announce(tournament: Tournament) -> None:
    """Have its pages look again."""
    events.publish(tournament.topic, {"type": "changed"})
    if tournament.listed:
        events.publish(events.LOBBY, {"type": "changed"})


@contextmanager
def locked_tournament(tournament_id: int) -> Iterator[Tournament]:
    """Taken before any lock on one of its matches."""
    with exclusive(f"tournament {tournament_id}"):
        tournament = Tournament.objects.get(pk=tournament_id)
        yield tournament
        announce(tournament)
