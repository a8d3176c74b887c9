"""Making a club night's matches. Any number of processes may try at once."""

from collections import Counter
from datetime import timedelta

from django.utils import timezone

from games.features.tournaments.queries import Game, games_of, is_present
from games.features.tournaments.rules.continuous import Field
from games.features.tournaments.services.nights import locked_night
from games.models import Attendance, Block, ClubNight, Entrant, Mode, Pairing, Seat, Status
from games.services import rooms
from games.services.options import Options

# After a match or their page's last word, a player is worth waiting for this long.
EXPECTED_BACK_FOR = timedelta(seconds=30)


def pair(night_id: int) -> None:
    with locked_night(night_id) as night:
        if not night.is_running:
            return
        attending = night.entrants.filter(attendance=Attendance.IN, user__is_active=True)
        entrants, games = attending.in_bulk(), games_of(night)
        starts = Counter(game.first for game in games)
        starts.subtract(game.second for game in games)
        for players in _field(entrants, games).pairs():
            first, second = sorted(players, key=starts.__getitem__)
            _seat(night, entrants[first], entrants[second])


def _field(entrants: dict[int, Entrant], games: list[Game]) -> Field:
    now = timezone.now()
    playing: set[int] = set()
    around = {pk for pk, entrant in entrants.items() if is_present(entrant, EXPECTED_BACK_FOR)}
    for game in games:
        if game.status == Status.PLAYING:
            playing |= {game.first, game.second}
        elif game.ended_at and now - game.ended_at <= EXPECTED_BACK_FOR:
            around |= {game.first, game.second}
    met = Counter(frozenset((game.first, game.second)) for game in games)
    users = [entrant.user_id for entrant in entrants.values()]
    blocks = Block.objects.filter(blocker__in=users, blocked__in=users)
    barred = set(map(frozenset, blocks.values_list("blocker", "blocked")))
    return Field(
        waited={
            pk: (now - entrant.waiting_since).total_seconds()
            for pk, entrant in entrants.items()
            if pk not in playing and is_present(entrant)
        },
        around=(around | playing) & set(entrants),
        meetings=lambda *players: met[frozenset(players)],
        barred=lambda *players: frozenset(entrants[pk].user_id for pk in players) in barred,
    )


def _seat(night: ClubNight, first: Entrant, second: Entrant) -> None:
    options = Options(night.rows, night.cols, rounds_to_win=1, turn_seconds=night.turn_seconds)
    seats = [
        Seat(number=number, user_id=entrant.user_id, name=entrant.name)
        for number, entrant in enumerate((first, second))
    ]
    match = rooms.create(Mode.CLUB, options, seats).match
    Pairing.objects.create(night=night, match=match, first=first, second=second)
    # Each must come back to the night's page before being paired again.
    Entrant.objects.filter(pk__in=[first.pk, second.pk]).update(seen_at=None)
