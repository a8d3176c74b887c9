from collections.abc import Iterator
from contextlib import contextmanager

from games.models import Tournament
from games.runtime import events
from games.services.locking import exclusive

# SQLite's lock is no queue: taken again at once, it would shut out a move that is waiting for it.
BREATH_SECONDS = 0.003


def topic(night_id: int) -> str:
    return f"tournament:{night_id}"


def announce(night_id: int) -> None:
    """Have its pages look again."""
    events.publish(topic(night_id), {"type": "changed"})


@contextmanager
def locked_night(night_id: int) -> Iterator[Tournament]:
    """Taken before any lock on one of its matches."""
    with exclusive(f"club night {night_id}"):
        yield Tournament.objects.get(pk=night_id)
        announce(night_id)
