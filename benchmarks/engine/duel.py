"""Rounds between two engines. Each opening is played twice, with the seats swapped."""

from math import sqrt
from random import Random

from benchmarks.engine.local import LocalPlayer
from benchmarks.engine.openings import safe_opening
from benchmarks.engine.player import Player
from games.engine.levels import LEVELS, STRONGEST_LEVEL
from games.rules import Board, Position

OPENING_SHARE = 8  # One line in so many is drawn at random.
Z_95 = 1.96


def duel(one: str, other: str, board: Board, milliseconds: int, rounds: int, seed: int) -> str:
    margins, late = margins_between(one, other, board, milliseconds, rounds, seed)
    wins, ties = sum(margin > 0 for margin in margins), margins.count(0)
    score = score_of(margins)
    low, high = wilson_interval(score, rounds)
    return (
        f"{one} against {other}, {board.rows}×{board.cols}, {milliseconds} ms: {score:.1%} "
        f"(95%: {low:.1%} to {high:.1%}); won {wins}, tied {ties}, lost {rounds - wins - ties}; "
        f"mean margin {sum(margins) / rounds:+.1f}; late answers {late}"
    )


def margins_between(
    one: str, other: str, board: Board, milliseconds: int, rounds: int, seed: int
) -> tuple[list[int], str]:
    """The first engine's margin in each round, and how many answers of each side were late."""
    rng, margins = Random(seed), []
    with _player(one, seed) as ours, _player(other, seed + 1) as theirs:
        for number in range(rounds):
            our_seat = number % 2
            if our_seat == 0:
                opening = safe_opening(board, board.line_count // OPENING_SHARE, rng)
            position = Position.after(board, opening)
            while not position.is_over:
                player = ours if position.turn == our_seat else theirs
                position = position.draw(player.ask(board, position.lines, milliseconds).line)
            margins.append(position.boxes[our_seat] - position.boxes[1 - our_seat])
    return margins, ", ".join(f"{side.late_answers} of {side.answers}" for side in (ours, theirs))


def _player(engine: str, seed: int) -> Player | LocalPlayer:
    is_untimed = engine in LEVELS and engine != STRONGEST_LEVEL
    return LocalPlayer(engine, seed) if is_untimed else Player(engine, seed)


def score_of(margins: list[int]) -> float:
    return (sum(margin > 0 for margin in margins) + margins.count(0) / 2) / len(margins)


def wilson_interval(score: float, rounds: int) -> tuple[float, float]:
    doubt = Z_95**2 / rounds
    centre, reach = score + doubt / 2, sqrt(doubt * score * (1 - score) + doubt**2 / 4)
    return (centre - reach) / (1 + doubt), (centre + reach) / (1 + doubt)
