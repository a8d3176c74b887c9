import json
from itertools import combinations_with_replacement
from pathlib import Path
from random import Random

import pytest

from games.engine.analysis import evaluate, line_values, solve
from games.engine.answers import LineValue
from games.engine.chains import find_chains, opening_value
from games.engine.offer import find_offer
from games.engine.play import choose
from games.rules import Board, Start
from tests.engine.brute_force import line_values_by_brute_force, mask, played, scattered

AMPLE = 60_000
SHAPES = [(1, 9), (2, 4), (2, 7), (3, 3), (3, 5), (4, 4), (5, 4), (6, 6)]


def assert_agrees(board, drawn, truth):
    assert line_values(board, drawn, AMPLE) == {
        line: LineValue(value, exact=True) for line, value in truth.items()
    }
    for answer in (solve(board, drawn, AMPLE), choose(board, drawn, "master", AMPLE, Random(0))):
        assert answer.exact
        assert answer.value == truth[answer.line] == max(truth.values())


def test_every_reference_position():
    rows = (Path(__file__).parents[1] / "data" / "solved.jsonl").read_text().splitlines()
    assert len(rows) == 300
    for case in map(json.loads, rows):
        truth = {int(line): value for line, value in case["values"].items()}
        assert_agrees(Board(case["rows"], case["cols"]), mask(case["lines"]), truth)


@pytest.mark.parametrize(
    ("rows", "cols", "margin"),
    [(1, 1, -1), (1, 2, 0), (2, 2, 2), (2, 3, -2), (2, 4, 2), (3, 3, -3)],
)
def test_published_values_of_empty_boards(rows, cols, margin):
    assert solve(Board(rows, cols), 0, AMPLE).value == margin


@pytest.mark.parametrize("make", [scattered, played])
@pytest.mark.parametrize("shape", SHAPES)
def test_random_positions_agree_with_brute_force(shape, make):
    board, rng = Board(*shape), Random(str(shape))
    for _ in range(30):
        drawn = make(board, rng.randint(1, 16), rng)
        assert_agrees(board, drawn, line_values_by_brute_force(board, drawn))


@pytest.mark.parametrize("start", list(Start))
def test_starting_borders(start):
    board = Board(2, 3) if start == Start.STANDARD else Board(3, 3)
    drawn = board.border(start)
    assert_agrees(board, drawn, line_values_by_brute_force(board, drawn))


@pytest.mark.parametrize("lengths", list(combinations_with_replacement(range(6), 3)))
def test_loose_chains_that_cancel_or_merge(lengths):
    board, undrawn = Board(12, 12), []
    top, bottom, side = lengths
    for row, edge, length in ((0, 0, top), (11, 12, bottom)):
        if length:
            undrawn += [board.down(row, col) for col in range(length)]
            undrawn.append(board.across(edge, length - 1))
    if side:
        undrawn += [board.across(row, 11) for row in range(side)] + [board.down(side - 1, 12)]
    corner = [board.across(12, 11), board.down(11, 12)]
    drawn = board.full - mask(undrawn + corner * (len(undrawn) < 15))
    assert_agrees(board, drawn, line_values_by_brute_force(board, drawn))


def plain_value(board, drawn, known):
    """Minimax over whole chains, with none of the search's pruning, merging or hashing."""
    if drawn not in known:
        offers = [find_offer(board, drawn | 1 << chain.line) for chain in find_chains(board, drawn)]
        values = (-offer.value(plain_value(board, offer.rest, known)) for offer in offers)
        known[drawn] = max(values, default=0)
    return known[drawn]


@pytest.mark.parametrize("shape", [(5, 5), (6, 6), (2, 12), (7, 8)])
def test_endings_too_long_for_brute_force_agree_with_plain_minimax(shape):
    board, rng = Board(*shape), Random(str(shape))
    for _ in range(12):
        drawn = 0
        while len(chains := find_chains(board, drawn)) > 11:
            rng.shuffle(chains)
            drawn = find_offer(board, drawn | 1 << min(chains, key=lambda it: it.boxes).line).rest
        known = {}
        answer, value = solve(board, drawn, AMPLE), plain_value(board, drawn, known)
        offer = find_offer(board, drawn | 1 << answer.line)
        assert answer.value == value == -offer.value(plain_value(board, offer.rest, known))


def test_the_largest_board_as_twelve_long_chains():
    board, value = Board(12, 12), 0
    for _ in range(12):
        value = opening_value(12, 2, value)
    assert solve(board, (1 << board.across_count) - 1, AMPLE).value == value == -100


def test_mirror_images_have_one_value():
    rng, board, turned = Random(2), Board(5, 6), Board(6, 5)
    for _ in range(8):
        drawn = played(board, 40, rng)
        lines = [line for line in range(board.line_count) if drawn >> line & 1]
        image = mask(turned.between(*(dot[::-1] for dot in board.dots(line))) for line in lines)
        assert solve(board, drawn, AMPLE).value == solve(turned, image, AMPLE).value


@pytest.mark.parametrize("shape", [(6, 6), (12, 12)])
def test_an_opening_is_estimated_not_proved(shape):
    board = Board(*shape)
    assert solve(board, 0, 20) is None
    assert not evaluate(board, 0, 20).exact
    values = line_values(board, 0, 20)
    assert list(values) == board.undrawn(0)
    assert not any(value.exact for value in values.values())


def test_a_full_board_has_no_lines_to_value():
    board = Board(2, 2)
    assert line_values(board, board.full, 10) == {}
    with pytest.raises(ValueError, match="full"):
        solve(board, board.full, 10)


@pytest.mark.parametrize("drawn", [-1, 1 << 12])
@pytest.mark.parametrize("ask", [evaluate, solve, line_values])
def test_lines_off_the_board_are_refused(ask, drawn):
    with pytest.raises(ValueError, match="off the board"):
        ask(Board(2, 2), drawn, 10)
