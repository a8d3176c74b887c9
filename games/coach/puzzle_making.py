"""Finding puzzles in seeded games. Only proofs decide, so a seed always gives the same set."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from random import Random
from typing import NamedTuple

from games.coach.puzzles import Difficulty, Puzzle, Theme
from games.coach.reasons import middle_instead
from games.coach.shapes import run_opened_by, safe_lines
from games.coach.solver import prove
from games.coach.verdicts import for_seat
from games.engine.chains import find_chains
from games.engine.offer import LOOP_HANDOUT, Offer, find_offer
from games.rules import Board, Position
from games.rules.practice import practice_choices

BOARDS = (Board(3, 3), Board(3, 4), Board(4, 4), Board(4, 5), Board(5, 5), Board(6, 6))
MOST_WINNING_LINES = 4
LEAST_LINES_FOR_EACH_WINNER = 4
MOST_SAFE_LINES = 10
# A puzzle's grade is by how many different plays are left: safe lines, chains and loops.
MOST_PLAYS = {Difficulty.EASY: 5, Difficulty.MEDIUM: 11, Difficulty.HARD: 24}
PROOF_MILLISECONDS = 600_000
SLIP_CHANCE = 0.2


class Batch(NamedTuple):
    each: int
    most_games: int


# Links and ratings name puzzles by number, so the set grows only by a new batch at the end.
SHIPPED = (Batch(18, 6_000), Batch(125, 9_000))


def make_set(seed: int, batches: Iterable[Batch]) -> list[Puzzle]:
    puzzles: list[Puzzle] = []
    for own_seed, batch in enumerate(batches, seed):
        puzzles += make_puzzles(own_seed, batch.each, batch.most_games, puzzles)
    return puzzles


def make_puzzles(
    seed: int, each: int, most_games: int, earlier: Sequence[Puzzle] = ()
) -> list[Puzzle]:
    """Up to `each` for every theme and difficulty, and at most one from any game.

    They are numbered after the `earlier` ones, and repeat none of those.
    """
    rng, counts = Random(seed), Counter[tuple[Theme, Difficulty]]()
    taken = {puzzle.key for puzzle in earlier}
    found: dict[str, Puzzle] = {}
    for _, board in zip(range(most_games), cycle(BOARDS)):
        turns = list(_turns(board, rng))
        for position in rng.sample(turns, len(turns)):
            difficulty = grade(position)
            if difficulty is None:
                continue
            wanted = {theme for theme in Theme if counts[theme, difficulty] < each}
            if wanted & _possible_themes(position) and (theme := theme_of(position)) in wanted:
                first = position.first ^ position.turn
                puzzle = Puzzle(0, theme, difficulty, board, first, position.lines)
                if puzzle.key not in taken and found.setdefault(puzzle.key, puzzle) is puzzle:
                    counts[theme, difficulty] += 1
                    break
        if len(found) == each * len(Theme) * len(Difficulty):
            break
    ordered = rng.sample(list(found.values()), len(found))
    ordered.sort(key=lambda puzzle: list(Difficulty).index(puzzle.difficulty))
    numbered = enumerate(ordered, len(earlier) + 1)
    return [replace(puzzle, number=number) for number, puzzle in numbered]


def grade(position: Position) -> Difficulty | None:
    """None for a position with nothing left to decide, or too much."""
    board = position.board
    rest = find_offer(board, position.drawn).rest
    plays = len(find_chains(board, rest))
    if not plays or len(safe_lines(board, rest)) > MOST_SAFE_LINES:
        return None
    return next((difficulty for difficulty, most in MOST_PLAYS.items() if plays <= most), None)


def winning_lines(position: Position) -> list[int]:
    return [line for line in position.undrawn if _wins(position.draw(line), position.turn)]


def theme_of(position: Position) -> Theme | None:
    """None unless few lines win, and some natural play does not."""
    if not _wins(position, position.turn):
        return None
    winners = winning_lines(position)
    if len(winners) > min(MOST_WINNING_LINES, position.lines_left // LEAST_LINES_FOR_EACH_WINNER):
        return None
    offer = find_offer(position.board, position.drawn)
    return _taking_theme(position, offer) if offer.boxes else _giving_theme(position, winners)


def _taking_theme(position: Position, offer: Offer) -> Theme | None:
    if offer.handout is None:
        return None
    mover = position.turn
    while (line := offer.free_line) is not None:
        position = position.draw(line)
        offer = find_offer(position.board, position.drawn)
    assert offer.handout is not None
    declining, taking = (
        _wins(position.draw(line), mover) for line in (offer.handout.line, offer.closing[0])
    )
    if declining == taking:
        return None
    if taking:
        return Theme.TAKE_ALL
    return Theme.LOOP if offer.handout.boxes == LOOP_HANDOUT else Theme.DOUBLE_CROSS


def _giving_theme(position: Position, winners: list[int]) -> Theme | None:
    board, drawn = position.board, position.drawn
    natural = practice_choices(board, drawn)
    if safe := set(safe_lines(board, drawn)):
        if safe.isdisjoint(winners):
            return Theme.SACRIFICE
        return Theme.SAFE_LINE if set(winners) < safe else None
    if set(winners) <= {middle_instead(position, line) for line in natural}:
        return Theme.HANDOUT
    opened = {run_opened_by(board, drawn, line) for line in winners}
    tempting = {run_opened_by(board, drawn, line) for line in natural}
    return Theme.OPENING_ORDER if tempting - opened else None


def _possible_themes(position: Position) -> set[Theme]:
    """Saves proving positions of a kind that there are already enough of."""
    offer = find_offer(position.board, position.drawn)
    if offer.handout:
        is_loop = offer.handout.boxes == LOOP_HANDOUT
        return {Theme.TAKE_ALL, Theme.LOOP if is_loop else Theme.DOUBLE_CROSS}
    if offer.boxes:
        return set()
    if safe_lines(position.board, position.drawn):
        return {Theme.SACRIFICE, Theme.SAFE_LINE}
    return {Theme.HANDOUT, Theme.OPENING_ORDER}


def _wins(position: Position, seat: int) -> bool:
    return for_seat(prove(position, PROOF_MILLISECONDS).value, seat) > 0


def _turns(board: Board, rng: Random) -> Iterator[Position]:
    """The start of each turn in a game between two ordinary players, who now and then slip."""
    position = Position.opening(board)
    while not position.is_over:
        choices = practice_choices(board, position.drawn)
        if position.movers[-1:] != (position.turn,):
            yield position
            safe = len(safe_lines(board, position.drawn))
            if safe <= MOST_SAFE_LINES and rng.random() < SLIP_CHANCE / (1 + 2 * safe):
                choices = position.undrawn
        position = position.draw(rng.choice(choices))
