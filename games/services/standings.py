"""The leaderboard's running totals, kept in the transaction that ends a round or a match."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from typing import NamedTuple

from django.db import connection

from games.models import (
    Ending,
    Match,
    Mode,
    Opponents,
    Outcome,
    Round,
    Seat,
    Standing,
    Status,
    User,
)
from games.models.standing import periods, table_of
from games.queries.state import MatchState
from games.rules.match import is_long_enough, was_contested
from games.services.locking import exclusive, locked


class Totals(NamedTuple):
    points: int = 0
    won: int = 0
    played: int = 0
    boxes: int = 0

    def plus(self, other: "Totals") -> "Totals":
        return Totals(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


def round_counts(round_: Round) -> bool:
    decided = round_.ending not in ("", Ending.STOPPED)
    fair = round_.match.allows.scored and not round_.assisted
    return decided and fair and was_contested(round_.position) and is_long_enough(round_.position)


def credit_round(state: MatchState, round_: Round) -> None:
    if round_.counts:
        _credit(
            state, round_.ended_at, [_of_round(round_, seat) for seat in range(len(state.seats))]
        )


def credit_match(state: MatchState) -> None:
    if _match_counts(state.match):
        _credit(
            state,
            state.match.ended_at,
            [_of_match(state.match, seat) for seat in range(len(state.seats))],
        )


def recount(user: User) -> dict[tuple[str, str], Totals]:
    """What a user's standings should be, from their rounds and matches."""
    totals: dict[tuple[str, str], Totals] = defaultdict(Totals)
    seats = Seat.objects.filter(user=user, voided=False).select_related("match")
    for seat in seats.prefetch_related("match__rounds").iterator(500):
        match = seat.match
        credits = [(r.ended_at, _of_round(r, seat.number)) for r in match.rounds.all() if r.counts]
        if _match_counts(match):
            credits.append((match.ended_at, _of_match(match, seat.number)))
        for moment, credit in credits:
            for key in _filters(match, moment):
                totals[key] = totals[key].plus(credit)
    return dict(totals)


@contextmanager
def held(*users: User) -> Iterator[None]:
    """Nobody else changes these users' totals until the transaction ends. Taken after any match."""
    with ExitStack() as locks:
        # In order of user, so that two matches ending together cannot deadlock.
        for pk in sorted(user.pk for user in users):
            locks.enter_context(exclusive(f"standings {pk}"))
        yield


def rebuild(user: User) -> None:
    with held(user):
        user.standings.all().delete()
        table = table_of(user)
        Standing.objects.bulk_create(
            Standing(user=user, opponents=who, period=when, table=table, **totals._asdict())
            for (who, when), totals in recount(user).items()
        )


def void(user: User) -> int:
    """No match that this user has begun counts for them any more. Returns the points lost."""
    with exclusive(f"voiding {user.pk}"):
        in_play = user.seats.open().filter(match__status=Status.PLAYING)
        for code in in_play.codes():
            with locked(code) as state:
                user.seats.filter(match=state.match).update(voided=True)
        user.seats.exclude(outcome=Outcome.OPEN).update(voided=True)
        with held(user):
            before = _points(user)
            rebuild(user)
            return before - _points(user)


def relist(user: User) -> None:
    """Move a user's standings to the table they now belong in."""
    user.standings.update(table=table_of(user))


def _points(user: User) -> int:
    overall = user.standings.filter(opponents=Opponents.ALL, period="all")
    return sum(overall.values_list("points", flat=True))


def _match_counts(match: Match) -> bool:
    """Under Won and Played."""
    if match.status != Status.FINISHED or not match.allows.scored:
        return False
    may_be_helped = match.allows.assistance or match.mode == Mode.PRIVATE
    return not (may_be_helped and any(round_.assisted for round_ in match.rounds.all()))


def _of_round(round_: Round, seat: int) -> Totals:
    return Totals(points=int(round_.winner == seat), boxes=round_.boxes[seat])


def _of_match(match: Match, seat: int) -> Totals:
    return Totals(won=int(match.winner == seat), played=1)


def _filters(match: Match, moment: datetime | None) -> Iterator[tuple[str, str]]:
    assert moment is not None
    kind = Opponents.PEOPLE if match.allows.between_people else Opponents.COMPUTER
    for opponents in (Opponents.ALL, kind):
        for period in periods(moment).values():
            yield opponents.value, period


def _credit(state: MatchState, moment: datetime | None, totals: list[Totals]) -> None:
    players = [(seat.user, seat) for seat in state.with_users().taken if seat.user]
    rows = [
        (user.pk, *key, table_of(user).value, *totals[seat.number])
        for user, seat in players
        if not seat.voided
        for key in _filters(state.match, moment)
    ]
    table = Standing._meta.db_table
    sums = ", ".join(f"{name} = {table}.{name} + excluded.{name}" for name in Totals._fields)
    columns = ", ".join(Totals._fields)
    with held(*(user for user, _seat in players)), connection.cursor() as cursor:
        cursor.executemany(  # the ORM's upsert can replace a value but not add to it
            f'INSERT INTO {table} (user_id, opponents, period, "table", {columns})'
            " VALUES (%s, %s, %s, %s, %s, %s, %s, %s)"
            f" ON CONFLICT (user_id, opponents, period) DO UPDATE SET {sums}",
            rows,
        )
