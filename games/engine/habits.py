"""Players with no solver, who go wrong as people do. Each habit is a chance from 0 to 1."""

from dataclasses import dataclass
from random import Random

from games.engine.club import club_line
from games.engine.offer import LOOP_HANDOUT, find_offer
from games.rules import Board
from games.rules.practice import boxes_given_away, practice_line


@dataclass(frozen=True, slots=True)
class Habits:
    notices_a_box: float = 1
    checks_both_sides: float = 1
    # A chain's length is misjudged by about this share of it.
    miscounts_by: float = 0
    remembers_double_cross: float = 0
    remembers_it_in_loops: float = 0


def habitual_line(habits: Habits, board: Board, drawn: int, rng: Random, seats: int = 2) -> int:
    """Among three or four, handing boxes back keeps no control, so nobody does."""
    sides = [(drawn & mask).bit_count() for mask in board.box_masks]
    beside = board.line_boxes
    lines = board.undrawn(drawn)
    others = [line for line in lines if all(sides[box] < 3 for box in beside[line])]
    is_offered = len(others) < len(lines)
    if is_offered and (not others or rng.random() < habits.notices_a_box):
        return _taking_line(habits, board, drawn, rng, seats)
    looks_at = all if rng.random() < habits.checks_both_sides else any
    if seems_safe := [line for line in others if looks_at(sides[box] < 2 for box in beside[line])]:
        return rng.choice(seems_safe)
    if seats == 2 and not is_offered and rng.random() < habits.remembers_double_cross:
        return club_line(board, drawn, rng)
    return _smallest_gift(habits, board, drawn, others, rng)


def _taking_line(habits: Habits, board: Board, drawn: int, rng: Random, seats: int) -> int:
    if not habits.remembers_double_cross or seats > 2:
        return practice_line(board, drawn, rng)
    offer = find_offer(board, drawn)
    is_loop = offer.handout is not None and offer.handout.boxes == LOOP_HANDOUT
    remembers = habits.remembers_it_in_loops if is_loop else habits.remembers_double_cross
    if offer.is_dilemma and rng.random() >= remembers:
        return offer.closing[0]
    return club_line(board, drawn, rng)


def _smallest_gift(habits: Habits, board: Board, drawn: int, lines: list[int], rng: Random) -> int:
    """One misjudgement for each size of gift, or a long chain's many lines would each get a try."""
    by_size: dict[int, list[int]] = {}
    for line in lines:
        by_size.setdefault(boxes_given_away(board, drawn, line), []).append(line)
    size = min(by_size, key=lambda size: size * rng.lognormvariate(0, habits.miscounts_by))
    return rng.choice(by_size[size])
