"""Running a tournament through the services, in the test's own database."""

from datetime import timedelta

from django.utils import timezone

from games.features.tournaments.models import Tournament
from games.features.tournaments.services import boards, director, entrants, hosting
from games.features.tournaments.standings import games_of, standings
from games.models import Status
from games.queries.sight import name_seats
from games.queries.state import load
from games.services import endings
from tests.support import play


def host_one(host, format, players, options=None, **plan):
    """Returns the tournament, and its entrants by name."""
    options = play.small(**{"rounds_to_win": 1} | (options or {}))
    tournament = hosting.create(
        host, "Cup", hosting.Plan(format, options, **{"pause_seconds": 0} | plan)
    )
    return tournament, {name: entrants.join(tournament, play.guest(), name) for name in players}


def started(host, format, players, options=None, **plan):
    tournament, by_name = host_one(host, format, players, options, **plan)
    director.start(tournament, host.pk)
    tournament.refresh_from_db()
    return tournament, by_name


def referee(later=timedelta()):
    """One look by the background duty."""
    now = timezone.now() + later
    for code in boards.neglected(now):
        boards.call_no_show(code, now)
    for tournament_id in director.due(timezone.now()):
        director.advance(tournament_id)


def names(code):
    """As the host sees them."""
    state = load(code)
    name_seats(state.match.pairing.tournament.host_id, state)
    return state.names


def in_play(tournament):
    """Each match's code, by its players' names in seat order."""
    codes = [game.code for game in games_of(tournament) if game.status == Status.PLAYING]
    return {"".join(names(code)): code for code in codes}


def beat(code, winner):
    """Each draws a line, and the other resigns."""
    state = load(code)
    play.draw(code, *state.round.position.undrawn[:2])
    endings.resign_match(code, state.seat(1 - names(code).index(winner)).user_id)


def play_round(tournament, winner=min):
    """By default the name first in the alphabet wins."""
    for code in in_play(tournament).values():
        beat(code, winner(names(code)))
    referee()
    tournament.refresh_from_db()


def play_out(tournament):
    for _round in range(tournament.rounds):
        play_round(tournament)
    assert tournament.finished


def table(tournament):
    tournament = Tournament.objects.get(pk=tournament.pk)
    return [
        (it.rank, str(it.entrant), it.won) for it in standings(tournament, games_of(tournament))
    ]


def club_night(host, title=""):
    return hosting.create(host, title, hosting.Plan("club"))
