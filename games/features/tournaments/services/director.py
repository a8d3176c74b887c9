"""Moving a tournament on: its start, whatever its format says is next, and the places at the end.

Any number of processes may try at once. `plan` only reads, and returns short writes that each
check their ground again, so a restart between any two of them loses nothing.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from django.db import connection
from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone

from games.features.tournaments import queries
from games.features.tournaments.formats import FORMATS
from games.features.tournaments.formats.base import Step
from games.features.tournaments.formats.story import Story
from games.features.tournaments.models import Attendance, Entrant, Pairing, Tournament, topic_of
from games.features.tournaments.services import boards
from games.features.tournaments.services.locking import BREATH_SECONDS, locked_tournament
from games.features.tournaments.standings import PODIUM, Game, Line, games_of, standings, story_of
from games.models import Presence
from games.runtime import refusals
from games.services.options import Options

Write = Callable[[], None]

# After a match, or after leaving the tournament's page, a player is worth waiting for this long.
EXPECTED_BACK_FOR = timedelta(seconds=30)


def start(
    tournament: Tournament, user_id: int | None, options: Options | None = None, minutes: int = 0
) -> None:
    """A timed format takes `minutes`, and the board and clock of `options`. Only once."""
    queries.require_host(tournament, user_id)
    with locked_tournament(tournament.pk) as tournament:
        if not tournament.has_started:
            if options:
                chosen = {name: getattr(options, name) for name in ("rows", "cols", "turn_seconds")}
                tournament.options = replace(tournament.options, **chosen)
                tournament.minutes = minutes
            players = tournament.entrants.attending().count()
            if reason := tournament.rules.why_not_start(tournament, players):
                raise refusals.Refusal(reason)
            tournament.due_at = timezone.now()
            tournament.save()
    advance(tournament.pk)


def skip_pause(tournament: Tournament, user_id: int | None) -> None:
    queries.require_host(tournament, user_id)
    with locked_tournament(tournament.pk) as tournament:
        if tournament.round and tournament.due_at:
            tournament.due_at = timezone.now()
            tournament.save(update_fields=["due_at"])
    advance(tournament.pk)


def advance(tournament_id: int) -> None:
    """Do all that is due."""
    while writes := plan(tournament_id):
        for write in writes:
            write()
            time.sleep(BREATH_SECONDS)


def due(now: datetime) -> list[int]:
    """The tournaments for which `plan` may have something."""
    pairings = Pairing.objects.filter(tournament=OuterRef("pk"), round=OuterRef("round"))
    moves_on = Q(due_at__lte=now) | Q(due_at=None, round__gt=0) | Q(ends_at__lte=now)
    is_due = Exists(pairings.unopened()) | (moves_on & ~Exists(pairings.in_play()))
    is_left_open = Q(ended_early=True) & Exists(pairings.untouched())
    unfinished = Tournament.objects.filter(finished=False, format__in=FORMATS)  # its index
    found = set(unfinished.filter(is_due | is_left_open).values_list("pk", flat=True))
    running = unfinished.filter(ends_at__gt=now).values_list("pk", flat=True)
    pages = {topic_of(pk): pk for pk in running}
    looking = Presence.objects.attentive().filter(place__in=pages).values("place")
    crowded = looking.annotate(users=Count("user", distinct=True)).filter(users__gte=2)
    return sorted(found | {pages[row["place"]] for row in crowded})


def plan(tournament_id: int) -> list[Write]:
    tournament, now = Tournament.objects.get(pk=tournament_id), timezone.now()
    if tournament.ended_early and (untouched := boards.untouched(tournament)):
        return [partial(boards.cancel, code) for code in untouched]
    unopened = tournament.pairings.unopened().order_by("pk").values_list("pk", flat=True)
    if not tournament.is_over and unopened:
        return [partial(boards.open_board, tournament_id, pk) for pk in unopened]
    games = games_of(tournament)
    if tournament.is_over:
        if tournament.finished or not all(game.is_decided for game in games):
            return []
        return [partial(_finish, tournament_id, games, standings(tournament, games))]
    is_due = tournament.due_at <= now if tournament.due_at else tournament.has_started
    if not is_due:
        return []
    here = list(tournament.entrants.attending().order_by(*tournament.rules.seed_order))
    if not tournament.has_started:
        if tournament.rules.why_not_start(tournament, len(here)):
            return []
        for seed, entrant in enumerate(here, 1):
            entrant.seed = seed
    step = tournament.rules.next_step(tournament, _story(tournament, here, games, now), now)
    return [partial(_take, step, tournament, here, len(games))] if step else []


def _story(tournament: Tournament, here: list[Entrant], games: list[Game], now: datetime) -> Story:
    """With all that pairing needs to know of the players."""
    entrants = list(tournament.entrants.all()) if tournament.has_started else here
    story, lately = story_of(entrants, games), now - EXPECTED_BACK_FOR
    freed = {player: game.ended_at for game in games if game.ended_at for player in game.players}
    looking = queries.on_the_page(tournament)
    seen = Presence.objects.filter(place=tournament.topic).seen_since(lately)
    seen_ids = set(seen.values_list("user", flat=True))
    return replace(
        story,
        absent={it.pk for it in entrants} - {it.pk for it in here},
        barred=queries.barred_pairs(here),
        waited={
            it.pk: (now - max(since, freed.get(it.pk, since))).total_seconds()
            for it in here
            if it.pk not in story.playing and (since := looking.get(it.user_id))
        },
        expected={it.pk for it in here if it.user_id in seen_ids}
        | {player for player, moment in freed.items() if moment >= lately},
    )


def _take(step: Step, planned: Tournament, here: list[Entrant], pairings: int) -> None:
    """Unless another process has moved it on, or somebody has come in who would miss the round."""
    with locked_tournament(planned.pk) as tournament:
        stands = (tournament.round, tournament.due_at, tournament.pairings.count())
        attending = set(tournament.entrants.attending().values_list("pk", flat=True))
        if tournament.is_over or stands != (planned.round, planned.due_at, pairings):
            return
        if not attending <= {entrant.pk for entrant in here}:
            return
        if not tournament.has_started:
            _store_seeds(here)
            unseeded = tournament.entrants.not_removed().filter(seed=None)  # such as the banned
            unseeded.update(attendance=Attendance.LEFT)
        Tournament.objects.filter(pk=tournament.pk).update(**step.changes)
        round_ = step.changes.get("round", tournament.round)
        Pairing.objects.bulk_create(
            Pairing(tournament=tournament, round=round_, first_id=first, second_id=second)
            for first, second in step.pairs
        )


def _store_seeds(field: list[Entrant]) -> None:
    """`bulk_update` would spend longer building its statement than a move may wait."""
    with connection.cursor() as cursor:
        statement = f"UPDATE {Entrant._meta.db_table} SET seed = %s WHERE id = %s"
        cursor.executemany(statement, [(entrant.seed, entrant.pk) for entrant in field])


def _finish(tournament_id: int, games: list[Game], lines: list[Line]) -> None:
    with locked_tournament(tournament_id) as tournament:
        pairings = tournament.pairings
        if pairings.in_play().exists() or pairings.count() != len(games):
            return  # a last board opened as time ran out
        for place in range(1, PODIUM + 1):
            placed = [line.entrant.pk for line in lines if line.place == place]
            tournament.entrants.filter(pk__in=placed).update(place=place)
        tournament.finished = True
        tournament.save(update_fields=["finished"])
