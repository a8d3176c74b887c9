"""How a match came out: its places, and the running score of its rematches."""

from collections import Counter
from datetime import timedelta
from itertools import pairwise
from typing import NamedTuple

from games.models import Match, Round, Seat, Status
from games.queries.state import MatchState

# A longer pause before a rematch begins another sitting.
LONGEST_BREAK = timedelta(hours=3)
LONGEST_SITTING = 100

_MATCHES = Match._meta.db_table
_EARLIER = f"""
    WITH RECURSIVE chain(id, back) AS (
        SELECT CAST(%s AS bigint), 1
        UNION ALL
        SELECT m.rematch_of_id, back + 1 FROM {_MATCHES} m JOIN chain ON m.id = chain.id
        WHERE back < %s
    )
    SELECT m.* FROM {_MATCHES} m JOIN chain ON m.id = chain.id ORDER BY back
"""


class Placing(NamedTuple):
    seat: Seat
    place: int
    boxes: int


def placings(state: MatchState, rounds: list[Round]) -> list[Placing]:
    """Best first: the winner, then those who stayed, by points and then by boxes in all rounds."""
    match = state.match
    boxes = [sum(round_.boxes[seat.number] for round_ in rounds) for seat in state.taken]
    gave_up = rounds[0].position.out if len(rounds) == 1 else ()
    merits = [
        (seat.number == match.winner, not (seat.left or seat.number in gave_up), seat.points, own)
        for seat, own in zip(state.taken, boxes, strict=True)
    ]
    found = [
        Placing(seat, 1 + sum(other > merit for other in merits), own)
        for seat, merit, own in zip(state.taken, merits, boxes, strict=True)
    ]
    return sorted(found, key=lambda placing: placing.place)


def sitting_wins(state: MatchState) -> list[int]:
    """Each seat's wins, if this match and one before it in the same sitting were finished."""
    match = state.match
    if not match.rematch_of_id:
        return []
    sitting = [match]
    for later, earlier in pairwise(Match.objects.raw(_EARLIER, [match.pk, LONGEST_SITTING])):
        if not earlier.ended_at or later.created_at - earlier.ended_at > LONGEST_BREAK:
            break
        sitting.append(earlier)
    winners = {it.pk: it.winner for it in sitting if it.status == Status.FINISHED}
    if len(winners) < 2:
        return []
    seats = Seat.objects.filter(match__in=winners)
    wins = Counter(_who(match, seat) for seat in seats if seat.number == winners[seat.match_id])
    return [wins[_who(match, seat)] for seat in state.taken]


def _who(match: Match, seat: Seat) -> object:
    """Two people change seats for each rematch. Everyone else keeps theirs."""
    return ("user", seat.user_id) if match.allows.between_people and seat.user_id else seat.number
