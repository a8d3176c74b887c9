"""Moving a tournament on: its start, each round, and the places at the end.

Any number of processes may try at once. `plan` only reads, and returns short writes that each
check their ground again, so a restart between any two of them loses nothing.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from django.db import connection
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.features.tournaments import queries
from games.features.tournaments.queries import (
    IN_PLAY,
    PODIUM,
    UNOPENED,
    UNTOUCHED,
    Game,
    Line,
    attending,
)
from games.features.tournaments.rules.formats import FORMATS, next_round
from games.features.tournaments.rules.story import Pair
from games.features.tournaments.services import boards
from games.features.tournaments.services.locking import BREATH_SECONDS, locked_night
from games.features.tournaments.services.nights import cancel_board, require_host, untouched_boards
from games.models import Entrant, Format, Pairing, Tournament
from games.runtime import refusals

Write = Callable[[], None]


def start(night: Tournament, user_id: int | None) -> None:
    """Starting twice changes nothing."""
    require_host(night, user_id)
    if not night.has_rounds:
        raise refusals.Refusal(_("A club night is started from its host’s screen."))
    with locked_night(night.pk) as night:
        if not night.has_started:
            if attending(night).count() < 2:
                raise refusals.Refusal(_("A tournament needs at least two players."))
            night.due_at = timezone.now()
            night.save(update_fields=["due_at"])
    advance(night.pk)


def skip_pause(night: Tournament, user_id: int | None) -> None:
    require_host(night, user_id)
    with locked_night(night.pk) as night:
        if night.round and night.due_at:
            night.due_at = timezone.now()
            night.save(update_fields=["due_at"])
    advance(night.pk)


def advance(night_id: int) -> None:
    """Do all that is due."""
    while writes := plan(night_id):
        for write in writes:
            write()
            time.sleep(BREATH_SECONDS)


def due(now: datetime) -> list[int]:
    """The tournaments for which `plan` may have something."""
    pairings = Pairing.objects.filter(night=OuterRef("pk"), round=OuterRef("round"))
    moves_on = Q(due_at__lte=now) | Q(due_at=None, round__gt=0) | Q(ends_at__lte=now)
    is_due = Exists(pairings.filter(UNOPENED)) | (moves_on & ~Exists(pairings.filter(IN_PLAY)))
    is_left_open = Q(ended_early=True) & Exists(pairings.filter(UNTOUCHED))
    unfinished = Tournament.objects.filter(finished=False, format__in=Format.values)  # its index
    return list(unfinished.filter(is_due | is_left_open).values_list("pk", flat=True))


def plan(night_id: int) -> list[Write]:
    night, now = Tournament.objects.get(pk=night_id), timezone.now()
    if night.ended_early and (untouched := untouched_boards(night)):
        return [partial(cancel_board, code) for code in untouched]
    unopened = night.pairings.filter(UNOPENED).order_by("pk").values_list("pk", flat=True)
    if not night.is_over and unopened:
        return [partial(boards.open_board, night_id, pk) for pk in unopened]
    games = queries.games_of(night)
    if night.finished or not all(game.is_decided for game in games):
        return []
    if night.is_over:
        return [partial(_finish, night_id, games, queries.standings(night, games))]
    if not night.has_rounds or (night.due_at and night.due_at > now):
        return []
    if night.round:
        return [_after_round(night, games)]
    field = list(attending(night).order_by("-user__rating", "pk")) if night.due_at else []
    return [_first_round(night, field)] if len(field) > 1 else []


def _after_round(night: Tournament, games: list[Game]) -> Write:
    entrants, here = list(night.entrants.all()), list(attending(night))
    story = replace(
        queries.story_of(entrants, games),
        absent={it.pk for it in entrants} - {it.pk for it in here},
        barred=queries.barred_pairs(here),
    )
    pairs = next_round(night.format, story, night.rounds)
    was_played = any(game.code for game in games if game.round == night.round)
    pauses = bool(pairs and was_played and night.pause_seconds and not night.due_at)

    def write() -> None:
        with locked_night(night.pk) as current:
            is_same = (current.round, current.due_at) == (night.round, night.due_at)
            if current.is_over or not is_same or _has_come_in(current, here):
                return
            if pauses:
                current.due_at = timezone.now() + timedelta(seconds=current.pause_seconds)
            elif pairs:
                _store_round(current, pairs)
            else:
                current.ends_at, current.due_at = timezone.now(), None
            current.save()

    return write


def _first_round(night: Tournament, field: list[Entrant]) -> Write:
    for seed, entrant in enumerate(field, 1):
        entrant.seed = seed
    story = replace(queries.story_of(field, []), barred=queries.barred_pairs(field))
    rounds = FORMATS[night.format].round_count(len(field), night.rounds, night.cycles)
    pairs = next_round(night.format, story, rounds)

    def write() -> None:
        with locked_night(night.pk) as current:
            if not current.has_started and not _has_come_in(current, field):
                _store_seeds(field)
                _store_round(current, pairs)
                current.rounds = rounds
                current.save()

    return write


def _has_come_in(night: Tournament, known: list[Entrant]) -> bool:
    """Whether somebody arrived while the round was being worked out, and would miss it."""
    return not set(attending(night).values_list("pk", flat=True)) <= {it.pk for it in known}


def _store_seeds(field: list[Entrant]) -> None:
    """`bulk_update` would spend longer building its statement than a move may wait."""
    with connection.cursor() as cursor:
        statement = f"UPDATE {Entrant._meta.db_table} SET seed = %s WHERE id = %s"
        cursor.executemany(statement, [(entrant.seed, entrant.pk) for entrant in field])


def _store_round(night: Tournament, pairs: list[Pair]) -> None:
    night.round, night.due_at = night.round + 1, None
    Pairing.objects.bulk_create(
        Pairing(night=night, round=night.round, first_id=first, second_id=second)
        for first, second in pairs
    )


def _finish(night_id: int, games: list[Game], lines: list[Line]) -> None:
    with locked_night(night_id) as night:
        if night.pairings.count() != len(games):  # a last board opened as time ran out
            return
        for place in range(1, PODIUM + 1):
            placed = [line.entrant.pk for line in lines if line.place == place]
            night.entrants.filter(pk__in=placed).update(place=place)
        night.finished = True
        night.save(update_fields=["finished"])
