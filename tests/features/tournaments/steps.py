"""Running a tournament through the services, in the test's own database."""

from datetime import timedelta

from django.utils import timezone

from games.features.tournaments.queries import games_of, standings
from games.features.tournaments.services import boards, director, nights, planning
from games.models import Status, Tournament
from games.queries.sight import name_seats
from games.queries.state import load
from games.services import endings
from tests.support import play


def host_one(host, format, players, options=None, **plan):
    """Returns the tournament, and its entrants by name."""
    options = play.small(**{"rounds_to_win": 1} | (options or {}))
    night = planning.create(
        host, "Cup", planning.Plan(format, options, **{"pause_seconds": 0} | plan)
    )
    return night, {name: nights.join(night, play.guest(), name) for name in players}


def started(host, format, players, options=None, **plan):
    night, entrants = host_one(host, format, players, options, **plan)
    director.start(night, host.pk)
    night.refresh_from_db()
    return night, entrants


def referee(later=timedelta()):
    """One look by the background duty."""
    now = timezone.now() + later
    for code in boards.neglected(now):
        boards.call_no_show(code, now)
    for night_id in director.due(timezone.now()):
        director.advance(night_id)


def names(code):
    """As the host sees them."""
    state = load(code)
    name_seats(state.match.pairing.night.host_id, state)
    return state.names


def in_play(night):
    """Each match's code, by its players' names in seat order."""
    codes = [game.code for game in games_of(night) if game.status == Status.PLAYING]
    return {"".join(names(code)): code for code in codes}


def beat(code, winner):
    """Each draws a line, and the other resigns."""
    state = load(code)
    play.draw(code, *state.round.position.undrawn[:2])
    endings.resign_match(code, state.seat(1 - names(code).index(winner)).user_id)


def play_round(night, winner=min):
    """By default the name first in the alphabet wins."""
    for code in in_play(night).values():
        beat(code, winner(names(code)))
    referee()
    night.refresh_from_db()


def play_out(night):
    for _round in range(night.rounds):
        play_round(night)
    assert night.finished


def table(night):
    night = Tournament.objects.get(pk=night.pk)
    return [(it.rank, str(it.entrant), it.won) for it in standings(night, games_of(night))]
