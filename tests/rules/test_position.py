import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import Board, LineTaken, OffBoard, Position, Start

GAMES = [
    json.loads(text)
    for text in (Path(__file__).parents[1] / "data/games.jsonl").read_text().splitlines()
]


@st.composite
def rounds(draw):
    board = Board(draw(st.integers(1, 6)), draw(st.integers(1, 6)))
    start = draw(st.sampled_from(Start)) if min(board.rows, board.cols) > 1 else Start.STANDARD
    return board, start, draw(st.permutations(board.undrawn(board.border(start))))


def test_refereed_games_give_the_same_movers_and_scores():
    assert len(GAMES) == 120
    for game in GAMES:
        position = Position.after(Board(game["rows"], game["cols"]), game["lines"])
        assert "".join(map(str, position.movers)) == game["movers"]
        assert list(position.boxes) == game["boxes"]


@given(rounds())
def test_the_turn_stays_exactly_when_a_box_closes(played):
    board, start, lines = played
    position = Position.opening(board, start)
    for line in lines:
        after = position.draw(line)
        gained = after.boxes[position.turn] - position.boxes[position.turn]
        assert gained in (0, 1, 2)
        assert after.boxes[1 - position.turn] == position.boxes[1 - position.turn]
        assert (after.turn == position.turn) == bool(gained)
        assert all(
            (owner is not None) == (board.sides(after.drawn, box) == 4)
            for box, owner in enumerate(after.owners)
        )
        position = after
    assert position.is_over
    assert sum(position.boxes) == board.box_count


@given(rounds())
def test_no_line_is_drawn_twice_and_each_has_its_own_name(played):
    board, start, lines = played
    position = Position.after(board, lines, start)
    for line in range(board.line_count):
        assert board.named(board.name(line)) == line
        with pytest.raises(LineTaken):
            position.draw(line)


@pytest.mark.parametrize("line", [-1, 84, 7.5, True, None, "7"])
def test_only_whole_numbers_on_the_board_are_lines(line):
    with pytest.raises(OffBoard):
        Position.opening(Board(6, 6)).draw(line)


def test_one_line_closing_two_boxes_earns_one_extra_line():
    before = Position.after(Board(2, 2), [0, 1, 2, 3, 6, 8])
    after = before.draw(7)
    assert (after.boxes, after.turn) == ((2, 0), 0)
    assert after.draw(4).turn == 1


def test_borders_belong_to_nobody():
    board = Board(2, 2)
    assert Position.opening(board, Start.SWEDISH).undrawn == [2, 3, 7, 10]
    assert Position.opening(board, Start.ICELANDIC).undrawn == [0, 1, 2, 3, 7, 8, 10, 11]
    assert Position.opening(board, Start.SWEDISH).ply == 0
