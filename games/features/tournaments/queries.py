"""A tournament as it stands. Its standings derive from its matches."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.features.tournaments.rules.formats import FORMATS
from games.features.tournaments.rules.story import Meeting, Merit, Story, ranks
from games.models import (
    Attendance,
    Block,
    Ending,
    Entrant,
    Format,
    Member,
    Pairing,
    Round,
    Status,
    Tournament,
    User,
)
from games.models import Line as DrawnLine
from games.models.match import CODE
from games.runtime import limits
from games.runtime.refusals import NotFound

# A waiting player's page speaks every few seconds. One that has stopped shows as away.
PRESENT_FOR = timedelta(seconds=8)
IN_PLAY = Q(match__status=Status.PLAYING)
UNOPENED = Q(match=None, unplayed=False)
# The clock may have drawn, but neither player has.
UNTOUCHED = IN_PLAY & ~Exists(
    DrawnLine.objects.filter(round__match=OuterRef("match"), automatic=False)
)
PODIUM = 3


class Game(NamedTuple):
    """A pairing. With no match, it is a bye, a walkover, or waiting for its board."""

    match_id: int | None
    code: str
    first: int
    second: int | None
    status: str
    winner: int | None
    ended_at: datetime | None
    round: int = 0

    @property
    def is_decided(self) -> bool:
        return self.status not in (Status.WAITING, Status.PLAYING)

    @property
    def is_cancelled(self) -> bool:
        return self.status == Status.CANCELLED

    @property
    def has_result(self) -> bool:
        return self.is_decided and not self.is_cancelled

    @property
    def players(self) -> list[int]:
        return [self.first] if self.second is None else [self.first, self.second]

    @property
    def victor(self) -> int | None:
        return None if self.winner is None else self.players[self.winner]


@dataclass(slots=True)
class Play:
    """What happened on a pairing's board. `drew` has the seats that drew a line themselves."""

    boxes: tuple[int, int] = (0, 0)
    drew: set[int] = field(default_factory=set)
    was_resigned: bool = False

    @property
    def is_walkover(self) -> bool:
        """Also where a board opened, and somebody never came to it."""
        return len(self.drew) < 2 and not self.was_resigned


@dataclass(slots=True)
class Line:
    """One player's line in the standings.

    `playing` is the code of their match in play. `place` is what they get if it ends like this.
    """

    entrant: Entrant
    rank: int = 0
    won: int = 0
    lost: int = 0
    boxes: int = 0
    playing: str = ""
    merit: Merit = ()
    place: int | None = None

    @property
    def played(self) -> int:
        return self.won + self.lost

    @property
    def is_present(self) -> bool:
        return self.entrant.by_api or is_present(self.entrant)


def look_up(code: str, address: str, user_id: int | None) -> tuple[Tournament, Entrant | None]:
    """The tournament and this user's entry. Wrong guesses are limited, as they are for matches."""
    night = Tournament.objects.filter(code=code).first() if CODE.fullmatch(code) else None
    if night is None or (night.classroom_id and not member_of(night, user_id)):
        limits.UNKNOWN_CODES.spend(address)
        raise NotFound(_("No club night or tournament has that code. Check it and try again."))
    entrant = night.entrants.filter(user=user_id).first() if user_id else None
    if entrant is None and not is_host(night, user_id):
        limits.UNKNOWN_CODES.check(address)
    return night, entrant


def is_host(night: Tournament, user_id: int | None) -> bool:
    if night.classroom_id:
        return (member := member_of(night, user_id)) is not None and member.teaches
    return user_id is not None and night.host_id == user_id


def member_of(night: Tournament, user_id: int | None) -> Member | None:
    """This user's place in the class whose tournament it is."""
    if night.classroom_id is None or user_id is None:
        return None
    return Member.objects.filter(classroom=night.classroom_id, user=user_id).first()


def is_present(entrant: Entrant, within: timedelta = PRESENT_FOR) -> bool:
    return entrant.seen_at is not None and timezone.now() - entrant.seen_at <= within


def attending(night: Tournament) -> QuerySet[Entrant]:
    """Those who can be given a board."""
    return night.entrants.filter(attendance=Attendance.IN, user__is_active=True)


def entrants_of(night: Tournament) -> list[Entrant]:
    """In order of joining. A class's have the names on its list, or their own once they are off."""
    entrants = list(night.entrants.order_by("pk"))
    if night.classroom_id:
        names = dict(night.entrants.values_list("user", "user__username"))
        names |= {it.user_id: str(it) for it in Member.objects.filter(classroom=night.classroom_id)}
        for entrant in entrants:
            entrant.known_as = names.get(entrant.user_id or 0, "")
    return entrants


def people_of(night: Tournament) -> list[User | None]:
    """Its host, and those who are in it."""
    return [night.host, *(entrant.user for entrant in attending(night).select_related("user"))]


def pairings_of(entrant: Entrant) -> QuerySet[Pairing]:
    return Pairing.objects.filter(Q(first=entrant) | Q(second=entrant)).order_by("pk")


def barred_pairs(entrants: list[Entrant]) -> set[frozenset[int]]:
    """The entrants with a block between them."""
    by_user = {entrant.user_id: entrant.pk for entrant in entrants}
    blocks = Block.objects.filter(blocker__in=by_user, blocked__in=by_user)
    pairs = blocks.values_list("blocker", "blocked")
    return {frozenset((by_user[one], by_user[other])) for one, other in pairs}


def games_of(night: Tournament) -> list[Game]:
    """Oldest first."""
    columns = "match match__code first second match__status match__winner match__ended_at round"
    rows = night.pairings.order_by("pk").values_list(*columns.split(), "unplayed", "awarded")
    unopened = Status.CANCELLED if night.is_over else Status.WAITING
    games = []
    for *row, unplayed, awarded in rows:
        game = Game(*row)
        if game.match_id is None:
            game = game._replace(code="", status=Status.FINISHED if unplayed else unopened)
        games.append(game._replace(winner=awarded) if unplayed else game)
    # A round whose boards were all cancelled gives no free point to whoever had its bye.
    void = {it.round for it in games if it.is_cancelled}
    void -= {it.round for it in games if it.code and not it.is_cancelled}
    return [
        it._replace(status=Status.CANCELLED, winner=None) if it.round in void else it
        for it in games
    ]


def story_of(
    entrants: list[Entrant], games: list[Game], plays: dict[int | None, Play] | None = None
) -> Story:
    """Pairing needs no `plays`; ranking does."""
    by_match = defaultdict(Play) if plays is None else plays
    seeded = sorted((entrant.seed, entrant.pk) for entrant in entrants if entrant.seed)
    results = ((game, by_match[game.match_id]) for game in games if game.has_result)
    meetings = (
        Meeting(game.round, game.first, game.second, game.victor, play.boxes, play.is_walkover)
        for game, play in results
    )
    return Story(tuple(pk for _seed, pk in seeded), tuple(meetings))


def standings(
    night: Tournament, games: list[Game], entrants: list[Entrant] | None = None
) -> list[Line]:
    """Best first; equals share a rank. Wins over a removed player stand."""
    entrants, plays = entrants or entrants_of(night), _plays(night)
    lines = {entrant.pk: Line(entrant) for entrant in entrants}
    for game in games:
        for seat, line in enumerate(lines[pk] for pk in game.players):
            if game.status == Status.PLAYING:
                line.playing = game.code
            elif game.has_result and (night.has_rounds or game.winner is not None):
                line.won += game.winner == seat
                line.lost += game.winner != seat
                line.boxes += plays[game.match_id].boxes[seat]
    if night.round:
        merits = FORMATS[night.format].merits(story_of(entrants, games, plays))
    elif night.has_rounds:
        merits = {it.pk: () for it in entrants if it.attendance == Attendance.IN}
    else:
        merits = {pk: (line.won, line.boxes) for pk, line in lines.items()}
    removed = {entrant.pk for entrant in entrants if entrant.attendance == Attendance.REMOVED}
    ranked = ranks({pk: merit for pk, merit in merits.items() if pk not in removed})
    may_be_placed = _may_be_placed(night, games, plays)
    for pk, rank in ranked.items():
        lines[pk].rank, lines[pk].merit = rank, merits[pk]
        lines[pk].place = rank if rank <= PODIUM and pk in may_be_placed else None
    return [lines[pk] for pk in ranked]


def own_tournaments(user_id: int, count: int) -> QuerySet[Tournament]:
    """The newest that this user hosts or has entered."""
    entered = Entrant.objects.filter(user=user_id).values("night")
    return Tournament.objects.filter(Q(host=user_id) | Q(pk__in=entered)).order_by("-pk")[:count]


def public_tournaments(count: int) -> QuerySet[Tournament]:
    """The fullest first."""
    on = Tournament.objects.filter(finished=False, listed=True, ends_at=None)
    players = Count("entrants", filter=Q(entrants__attendance=Attendance.IN))
    return on.annotate(players=players).order_by("-players", "-pk")[:count]


def nights_to_pair() -> list[int]:
    """Running club nights where at least two players wait."""
    now = timezone.now()
    running = Tournament.objects.filter(ends_at__gt=now)
    waiting = Entrant.objects.filter(
        night__in=running, attendance=Attendance.IN, seen_at__gte=now - PRESENT_FOR
    )
    crowded = waiting.values("night").annotate(players=Count("pk")).filter(players__gte=2)
    return [row["night"] for row in crowded]


def _may_be_placed(
    night: Tournament, games: list[Game], plays: dict[int | None, Play]
) -> set[int | None]:
    """Those who won a match by play. Half a bracket says nothing about who was best."""
    if night.format == Format.KNOCKOUT and night.ended_early:
        return set()
    played = (game for game in games if not plays[game.match_id].is_walkover)
    return {game.victor for game in played if game.winner in plays[game.match_id].drew}


def _plays(night: Tournament) -> dict[int | None, Play]:
    """By match."""
    plays: dict[int | None, Play] = defaultdict(Play)
    rounds = Round.objects.filter(match__pairing__night=night)
    columns = "match", "owners", "movers", "automatic", "ending"
    for match_id, owners, movers, automatic, ending in rounds.values_list(*columns):
        play, by_clock = plays[match_id], [movers[int(ply)] for ply in automatic.split()]
        play.boxes = play.boxes[0] + owners.count("0"), play.boxes[1] + owners.count("1")
        play.drew.update(int(seat) for seat in "01" if movers.count(seat) > by_clock.count(seat))
        play.was_resigned |= ending == Ending.RESIGNED
    return plays
