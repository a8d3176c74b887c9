"""What a whole turn does, in boxes."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.offer import find_offer
from games.rules import Position


@dataclass(frozen=True, slots=True)
class Effect:
    """The boxes that a turn `takes`, and those that it `leaves` for the opponent to take.

    If it `declines`, its player could have taken those too.
    """

    takes: int
    leaves: int
    declines: bool


def effect_of(position: Position, lines: Sequence[int]) -> Effect:
    seat, before_last, after = position.turn, position, position
    for line in lines:
        before_last, after = after, after.draw(line)
    left, passed_over = (find_offer(it.board, it.drawn).boxes for it in (after, before_last))
    takes = after.boxes[seat] - position.boxes[seat]
    return Effect(takes, left, 0 < left == passed_over)
