"""Making a club night's matches. Any number of processes may try at once."""

from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db.models import Q
from django.utils import timezone

from games.features.tournaments import queries
from games.features.tournaments.queries import IN_PLAY, Game, attending, is_present
from games.features.tournaments.rules.continuous import Field
from games.features.tournaments.services import boards
from games.features.tournaments.services.locking import locked_night
from games.models import Entrant, Pairing, Status, Tournament

# After a match or their page's last word, a player is worth waiting for this long.
EXPECTED_BACK_FOR = timedelta(seconds=30)


def pair(night_id: int) -> None:
    for write in plan(night_id):
        write()


def plan(night_id: int) -> list[Callable[[], None]]:
    """Only reads. Returns a short write for each board, so that moves get in between."""
    night = Tournament.objects.get(pk=night_id)
    if night.has_rounds or not night.is_running:
        return []
    entrants, games = attending(night).in_bulk(), queries.games_of(night)
    starts = Counter(game.first for game in games)
    starts.subtract(game.second for game in games if game.second)
    pairs = (sorted(pair, key=starts.__getitem__) for pair in _field(entrants, games).pairs())
    return [partial(_seat, night_id, *players) for players in pairs]


def _field(entrants: dict[int, Entrant], games: list[Game]) -> Field:
    now = timezone.now()
    playing: set[int] = set()
    around = {pk for pk, entrant in entrants.items() if is_present(entrant, EXPECTED_BACK_FOR)}
    for game in games:
        if game.status == Status.PLAYING:
            playing.update(game.players)
        elif game.ended_at and now - game.ended_at <= EXPECTED_BACK_FOR:
            around.update(game.players)
    met = Counter(frozenset(game.players) for game in games)
    barred = queries.barred_pairs(list(entrants.values()))
    return Field(
        waited={
            pk: (now - entrant.waiting_since).total_seconds()
            for pk, entrant in entrants.items()
            if pk not in playing and is_present(entrant)
        },
        around=(around | playing) & set(entrants),
        meetings=lambda *players: met[frozenset(players)],
        barred=lambda *players: frozenset(players) in barred,
    )


def _seat(night_id: int, *players: int) -> None:
    """Unless either has left, or been given a board by another process, since the plan."""
    with locked_night(night_id) as night:
        free = attending(night).exclude(seen_at=None).in_bulk(players)
        busy = Pairing.objects.filter(Q(first__in=players) | Q(second__in=players), IN_PLAY)
        if night.is_running and len(free) == len(players) and not busy.exists():
            first, second = (free[pk] for pk in players)
            match = boards.seat(night, first, second)
            Pairing.objects.create(night=night, match=match, first=first, second=second)
            # Each must come back to the night's page before being paired again.
            Entrant.objects.filter(pk__in=players).update(seen_at=None)
