"""A tournament as it stands. Its standings derive from its matches."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from games.features.tournaments.formats.story import Meeting, Merit, Story, ranks
from games.features.tournaments.models import Attendance, Entrant, Tournament
from games.features.tournaments.queries import entrants_of
from games.models import Ending, Round, Status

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
    def counts(self) -> bool:
        """In a round, a pairing that nobody wins is lost by both."""
        return (
            self.is_decided
            and not self.is_cancelled
            and (self.round > 0 or self.winner is not None)
        )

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


def games_of(tournament: Tournament) -> list[Game]:
    """Oldest first."""
    columns = "match match__code first second match__status match__winner match__ended_at round"
    rows = tournament.pairings.order_by("pk").values_list(*columns.split(), "unplayed", "awarded")
    unopened = Status.CANCELLED if tournament.is_over else Status.WAITING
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
    results = ((game, by_match[game.match_id]) for game in games if game.counts)
    meetings = (
        Meeting(game.round, game.first, game.second, game.victor, play.boxes, play.is_walkover)
        for game, play in results
    )
    latest = [game for game in games if game.round == games[-1].round]
    return Story(
        tuple(pk for _seed, pk in seeded),
        tuple(meetings),
        latest=tuple((game.first, game.second) for game in latest),
        latest_round=games[-1].round if games else 0,
        had_boards=any(game.code for game in latest),
        playing={player for game in latest if not game.is_decided for player in game.players},
    )


def standings(
    tournament: Tournament, games: list[Game], entrants: list[Entrant] | None = None
) -> list[Line]:
    """Best first; equals share a rank. Wins over a removed player stand."""
    entrants, plays = entrants or entrants_of(tournament), _plays(tournament)
    lines = {entrant.pk: Line(entrant) for entrant in entrants}
    for game in games:
        for seat, line in enumerate(lines[pk] for pk in game.players):
            if game.status == Status.PLAYING:
                line.playing = game.code
            elif game.counts:
                line.won += game.winner == seat
                line.lost += game.winner != seat
                line.boxes += plays[game.match_id].boxes[seat]
    story = story_of(entrants, games, plays)
    joined: dict[int, Merit] = {it.pk: () for it in entrants if it.attendance == Attendance.IN}
    merits = tournament.rules.merits(story) if story.seeds else joined
    removed = {entrant.pk for entrant in entrants if entrant.attendance == Attendance.REMOVED}
    ranked = ranks({pk: merit for pk, merit in merits.items() if pk not in removed})
    may_be_placed = _may_be_placed(tournament, games, plays)
    for pk, rank in ranked.items():
        lines[pk].rank, lines[pk].merit = rank, merits[pk]
        lines[pk].place = rank if rank <= PODIUM and pk in may_be_placed else None
    return [lines[pk] for pk in ranked]


def differences() -> Iterator[str]:
    """For `audit`: the places on profiles are stored, so they are checked against the standings."""
    for tournament in Tournament.objects.order_by("pk").iterator(100):
        entrants = list(tournament.entrants.order_by("pk"))
        final = standings(tournament, games_of(tournament), entrants) if tournament.finished else []
        places = {line.entrant.pk: line.place for line in final}
        for entrant in entrants:
            if entrant.place != (expected := places.get(entrant.pk)):
                what = f"Tournament {tournament.code}: entrant {entrant.pk}'s place"
                yield f"{what}: stored {entrant.place}, expected {expected}"


def _may_be_placed(
    tournament: Tournament, games: list[Game], plays: dict[int | None, Play]
) -> set[int | None]:
    """Those who won a match by play."""
    if tournament.ended_early and not tournament.rules.has_places_if_ended_early:
        return set()
    played = (game for game in games if not plays[game.match_id].is_walkover)
    return {game.victor for game in played if game.winner in plays[game.match_id].drew}


def _plays(tournament: Tournament) -> dict[int | None, Play]:
    """By match."""
    plays: dict[int | None, Play] = defaultdict(Play)
    rounds = Round.objects.filter(match__pairing__tournament=tournament)
    columns = "match", "owners", "movers", "automatic", "ending"
    for match_id, owners, movers, automatic, ending in rounds.values_list(*columns):
        play, by_clock = plays[match_id], [movers[int(ply)] for ply in automatic.split()]
        play.boxes = play.boxes[0] + owners.count("0"), play.boxes[1] + owners.count("1")
        play.drew.update(int(seat) for seat in "01" if movers.count(seat) > by_clock.count(seat))
        play.was_resigned |= ending == Ending.RESIGNED
    return plays
