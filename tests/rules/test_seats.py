from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import Board, Position, Start
from games.rules.clock import Clock, banks_run
from games.rules.match import starter
from games.rules.quick_start import quick_start

boards = st.builds(Board, st.integers(2, 6), st.integers(2, 6))


@given(boards, st.integers(2, 4), st.integers())
def test_turns_go_round_the_table_past_those_who_left(board, seats, seed):
    rng = Random(seed)
    position = Position.opening(board, first=rng.randrange(seats), seats=seats)
    steps, gone = [], set()
    while not position.is_over:
        if len(gone) < seats - 2 and rng.random() < 0.05:
            gone.add(leaver := rng.choice([seat for seat in range(seats) if seat not in gone]))
            position = position.without(leaver)
            continue
        steps.append(before := position)
        position = before.draw(rng.choice(before.undrawn))
        round_the_table = [seat % seats for seat in range(before.turn + 1, before.turn + seats)]
        following = next(seat for seat in round_the_table if seat not in gone)
        assert before.turn not in gone
        took = sum(position.boxes) > sum(before.boxes)
        assert position.turn == (before.turn if took else following)
    assert sum(position.boxes) == board.box_count
    assert [position.at(ply) for ply in range(0, position.ply, 7)] == steps[::7]
    ranked = sorted((n, seat) for seat, n in enumerate(position.boxes) if seat not in gone)
    assert position.winner == (None if ranked[-1][0] == ranked[-2][0] else ranked[-1][1])


def test_whoever_left_stays_out_when_lines_are_taken_back():
    position = Position.after(Board(3, 3), [0, 1], seats=3).without(1).back_to(1)
    assert (position.lines, position.out, position.turn) == ((0,), [1], 2)


def test_the_last_player_cannot_leave():
    with pytest.raises(ValueError, match="last player"):
        Position.opening(Board(2, 2)).without(0).without(1)


def test_the_start_moves_one_seat_each_round():
    assert [starter(number, False, seats=3) for number in (1, 2, 3, 4)] == [0, 1, 2, 0]
    assert [starter(number, False, first=1) for number in (1, 2)] == [1, 1]


@given(st.builds(Board, st.integers(2, 12), st.integers(2, 12)), st.integers())
def test_a_quick_start_is_a_safe_symmetrical_third(board, seed):
    lines = quick_start(board, Random(seed))
    position = Position.opening(board, Start.QUICK, given=lines)
    turned = {
        board.between(*((board.rows - row, board.cols - col) for row, col in board.dots(line)))
        for line in lines
    }
    assert turned == set(lines) == set(position.began_with)
    assert abs(len(lines) - board.line_count / 3) <= 2
    assert max(board.sides(position.drawn, box) for box in range(board.box_count)) <= 2
    assert (position.ply, position.at(0)) == (0, position)
    assert quick_start(board, Random(seed), unlike=lines) != lines


def test_the_increment_comes_only_when_the_turn_passes():
    clock = Clock.full(60, 2, seats=3).after_line(1, 50_000, passed=False)
    assert clock.banks == (60_000, 50_000, 60_000)
    assert clock.after_line(1, 49_000, passed=True).banks[1] == 51_000
    assert clock.with_left(1, -5).banks[1] == 0
    assert clock.with_left(1, 99_000) == clock


def test_banks_run_once_everyone_still_in_has_drawn():
    position = Position.after(Board(3, 3), [0, 1], seats=3)
    assert [banks_run(it) for it in (position, position.draw(2), position.without(2))] == [
        False,
        True,
        True,
    ]
