"""Who plays next, and who leads, at a table of any size."""

from collections.abc import Collection, Sequence

MAX_SEATS = 4


def next_seat(seat: int, seats: int, out: Collection[int] = ()) -> int:
    """The turn goes round the table, past those who are out.

    >>> next_seat(0, 2), next_seat(2, 4, out={3, 0})
    (1, 1)
    """
    seat = (seat + 1) % seats
    while seat in out:
        seat = (seat + 1) % seats
    return seat


def leader(scores: Sequence[int], out: Collection[int] = ()) -> int | None:
    """The one seat with the most, among those still in. A shared lead is nobody's.

    >>> leader([5, 3, 3]), leader([5, 3, 3], out={0})
    (0, None)
    """
    still_in = {seat: score for seat, score in enumerate(scores) if seat not in out}
    best = [seat for seat, score in still_in.items() if score == max(still_in.values())]
    return best[0] if len(best) == 1 else None
