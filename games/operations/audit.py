"""Replays every stored line, and checks whatever is derived from lines against the result."""

from collections.abc import Iterator
from itertools import groupby
from math import isclose

from django.apps import apps
from django.db.models import CharField, Prefetch
from django.db.models.functions import Length
from django.utils import timezone

from games.features.tournaments import standings as tournament_standings
from games.models import Ending, Line, Match, Round, Seat, Status, User
from games.models.standing import periods, table_of
from games.operations.database import snapshot
from games.rules import IllegalLine, Position, Start
from games.rules.match import MAX_ROUNDS, Score, is_long_enough
from games.rules.rating import CENTRE
from games.rules.seats import leader
from games.services import flow, standings


def differences() -> Iterator[str]:
    """A sentence for each thing that is wrong."""
    matches = Match.objects.order_by("pk").prefetch_related(
        "seats",
        Prefetch("rounds", Round.objects.order_by("number")),
        Prefetch("rounds__lines", Line.objects.order_by("ply")),
    )
    with snapshot():
        for match in matches.iterator(100):
            yield from (f"Match {match.code}: {problem}" for problem in _of_match(match))
        for user in User.objects.prefetch_related("standings").iterator(500):
            yield from (f"User {user.name}: {problem}" for problem in _of_standings(user))
        yield from _rating_differences()
        yield from _overlong()
        yield from tournament_standings.differences()


def _of_match(match: Match) -> Iterator[str]:
    rounds, score = list(match.rounds.all()), Score(match.rounds_to_win, (0,) * match.seat_count)
    numbers = [round_.number for round_ in rounds]
    yield from _compare("its rounds", numbers, list(range(1, match.round_number + 1)))
    for round_ in rounds:
        yield from (f"round {round_.number}: {problem}" for problem in _of_round(round_))
        if not round_.is_over and (match.is_over or round_ is not rounds[-1]):
            yield f"round {round_.number} never ended"
        score = score.after(round_.winner)

    # An imported record does not say how many points its match was played to.
    if match.allows.played_here:
        yield from _of_result(match, score)
    yield from _compare("having a deadline", match.due_at is not None, not match.is_over)
    for seat in match.seats.all():
        label, outcome = (
            f"seat {seat.number}",
            flow.outcome(match.status, match.winner, seat.number, bool(seat.left)),
        )
        yield from _compare(f"{label}'s points", seat.points, score.points[seat.number])
        yield from _compare(f"{label}'s outcome", seat.outcome, outcome.value)
        beaten = flow.level_beaten(match, seat)
        yield from _compare(f"{label}'s level beaten", seat.level_beaten, beaten)
        if seat.rating_after is not None and not (match.rated and match.status == Status.FINISHED):
            yield f"{label} was rated, though the match is not a finished rated one"


def _of_result(match: Match, score: Score) -> Iterator[str]:
    seats = list(match.seats.all())
    winner, is_capped = score.winner, match.round_number >= MAX_ROUNDS
    if winner is None and is_capped:
        winner = leader(score.points, [seat.number for seat in seats if seat.left])
    if score.winner is not None or match.ending == Ending.PLAYED:
        yield from _compare("the winner", match.winner, winner)
    if match.winner is not None or not (is_capped or all(it.left or it.level for it in seats)):
        yield from _compare("being won", match.winner is not None, match.status == Status.FINISHED)


def _of_round(round_: Round) -> Iterator[str]:
    match, lines = round_.match, list(round_.lines.all())
    try:
        numbers = [line.number for line in lines]
        stored = round_.position
        position = Position.after(
            match.board,
            numbers,
            Start(match.start),
            round_.first,
            stored.given,
            match.seat_count,
            stored.exits,
        )
    except IllegalLine as error:
        yield f"its lines break the rules: {error}"
        return
    replayed = Round(match=match, ending=round_.ending, assisted=round_.assisted)
    replayed.remember(position)
    replayed.automatic = " ".join(str(line.ply) for line in lines if line.automatic)
    replayed.counts = standings.round_counts(replayed)
    if not is_long_enough(position) and match.allows.scored:  # release 1.0 counted these
        replayed.counts = round_.counts
    if round_.clock and match.allows.played_here:
        timed = all(line.time_left is not None for line in lines)
        yield from _compare("every line having its time", timed, True)

    yield from _compare("the plies", [line.ply for line in lines], list(range(len(lines))))
    yield from _compare("the lines' seats", tuple(line.seat for line in lines), position.movers)
    for name in ("drawn", "movers", "automatic", "owners", "turn", "counts"):
        yield from _compare(f"`{name}`", getattr(round_, name), getattr(replayed, name))
    yield from _compare("being played out", round_.ending == Ending.PLAYED, position.is_over)
    if round_.ending in (Ending.RESIGNED, Ending.CLAIMED, Ending.TIME, Ending.NO_SHOW):
        yield from _compare("having a winner", round_.winner is not None, True)
    else:
        yield from _compare("the winner", round_.winner, position.winner)


def _of_standings(user: User) -> Iterator[str]:
    stored = {}
    for row in user.standings.all():
        totals = standings.Totals(row.points, row.won, row.played, row.boxes)
        stored[row.opponents, row.period] = totals
        yield from _compare("the table", row.table, table_of(user).value)
    expected, current = standings.recount(user), periods(timezone.now()).values()
    for key in sorted(stored.keys() | expected.keys()):
        if key[1] not in current:  # clean-up deletes past weeks and months
            continue
        yield from _compare(f"the standing for {'/'.join(key)}", stored.get(key), expected.get(key))


def _overlong() -> Iterator[str]:
    """SQLite stores text of any length. PostgreSQL would refuse a backup that held some."""
    for model in apps.get_models():
        for field in model._meta.local_fields:
            if isinstance(field, CharField) and (most := field.max_length):
                rows = model._base_manager.alias(length=Length(field.name)).filter(length__gt=most)
                for pk in rows.values_list("pk", flat=True):
                    yield f"{model.__name__} {pk}: `{field.name}` has more than {most} characters"


def _compare(what: str, stored: object, expected: object) -> Iterator[str]:
    if stored != expected:
        yield f"{what}: stored {stored!r}, expected {expected!r}"


def _rating_differences() -> Iterator[str]:
    rated = Seat.objects.filter(rating_after__isnull=False, user__isnull=False)
    rows = rated.order_by("user", "match__ended_at").values_list(
        "user__username", "user__rating", "user__rated_opponents", "rating_before", "rating_after"
    )
    for (name, rating, opponents), seats in groupby(rows.iterator(2000), lambda row: row[:3]):
        steps = [(before or 0, after or 0) for *_user, before, after in seats]
        change = sum(after - before for before, after in steps)
        expected = steps[0][0] + change
        # If the first two matches ended together, either may have been rated first.
        if not any(isclose(rating, it, abs_tol=0.001) for it in (expected, CENTRE + change)):
            yield f"User {name}: the rating: stored {rating:.1f}, expected {expected:.1f}"
        if not opponents:
            yield f"User {name}: has rated matches, but no rated opponents"
