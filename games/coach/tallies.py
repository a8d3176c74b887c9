"""A review boiled down to its proved mistakes, so that hundreds of rounds can be summed."""

from typing import NamedTuple

from games.coach.review import Review
from games.coach.verdicts import result


class Slip(NamedTuple):
    """`kind` is a `Reason`'s value. The results are the mover's, with best play after each line."""

    ply: int
    seat: int
    kind: str
    boxes: int
    best_result: int
    played_result: int

    @property
    def throws_a_win(self) -> bool:
        return self.best_result > 0 >= self.played_result


def slips_of(review: Review) -> list[Slip]:
    return [
        Slip(step.ply, step.seat, kind.value, step.boxes_lost, *map(result, step.margins))
        for step in review.mistakes
        if (kind := step.kind)
    ]
