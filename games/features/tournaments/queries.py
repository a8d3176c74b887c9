"""A club night as it stands. Its standings derive from its matches."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Attendance, ClubNight, Entrant, Round, Status
from games.models.match import CODE
from games.runtime import limits
from games.runtime.refusals import NotFound

# A waiting player's page asks every two seconds. One that has stopped is not paired.
PRESENT_FOR = timedelta(seconds=8)


class Game(NamedTuple):
    match_id: int
    code: str
    first: int
    second: int
    status: str
    winner: int | None
    ended_at: datetime | None


@dataclass(slots=True)
class Line:
    """One player's line in the standings. `playing` is the code of their match in play."""

    entrant: Entrant
    rank: int = 0
    won: int = 0
    lost: int = 0
    boxes: int = 0
    playing: str = ""

    @property
    def played(self) -> int:
        return self.won + self.lost

    @property
    def is_present(self) -> bool:
        return is_present(self.entrant)


def look_up(code: str, address: str, user_id: int | None) -> tuple[ClubNight, Entrant | None]:
    """The night and this user's entry. Wrong guesses are limited, as they are for matches."""
    night = ClubNight.objects.filter(code=code).first() if CODE.fullmatch(code) else None
    if night is None:
        limits.UNKNOWN_CODES.spend(address)
        raise NotFound(_("No club night has that code. Check it and try again."))
    entrant = night.entrants.filter(user=user_id).first() if user_id else None
    if entrant is None and (user_id is None or user_id != night.host_id):
        limits.UNKNOWN_CODES.check(address)
    return night, entrant


def is_present(entrant: Entrant, within: timedelta = PRESENT_FOR) -> bool:
    return entrant.seen_at is not None and timezone.now() - entrant.seen_at <= within


def games_of(night: ClubNight) -> list[Game]:
    """Oldest first."""
    columns = "match match__code first second match__status match__winner match__ended_at"
    return [Game(*row) for row in night.pairings.order_by("pk").values_list(*columns.split())]


def standings(night: ClubNight, games: list[Game]) -> list[Line]:
    """By wins, then boxes; equals share a rank. Wins over a removed player stand."""
    lines = {entrant.pk: Line(entrant) for entrant in night.entrants.order_by("pk")}
    boxes: Counter[tuple[int, int]] = Counter()
    rounds = Round.objects.filter(match__pairing__night=night)
    for match_id, owners in rounds.values_list("match", "owners"):
        boxes.update({(match_id, seat): owners.count(str(seat)) for seat in (0, 1)})
    for game in games:
        for seat, line in enumerate((lines[game.first], lines[game.second])):
            if game.status == Status.PLAYING:
                line.playing = game.code
            elif game.winner is not None:
                line.won += game.winner == seat
                line.lost += game.winner != seat
                line.boxes += boxes[game.match_id, seat]
    shown = [line for line in lines.values() if line.entrant.attendance != Attendance.REMOVED]
    shown.sort(key=lambda line: (-line.won, -line.boxes))
    ranks: dict[tuple[int, int], int] = {}
    for place, line in enumerate(shown, 1):
        line.rank = ranks.setdefault((line.won, line.boxes), place)
    return shown


def nights_to_pair() -> list[int]:
    """Running nights where at least two players wait."""
    now = timezone.now()
    running = ClubNight.objects.filter(ends_at__gt=now)
    waiting = Entrant.objects.filter(
        night__in=running, attendance=Attendance.IN, seen_at__gte=now - PRESENT_FOR
    )
    crowded = waiting.values("night").annotate(players=Count("pk")).filter(players__gte=2)
    return [row["night"] for row in crowded]
