from datetime import date, timedelta
from hashlib import sha256

import pytest
from django.core.management import call_command

from games.coach.exercises import judge, key_of
from games.coach.puzzle_making import (
    MOST_WINNING_LINES,
    Batch,
    grade,
    make_set,
    theme_of,
    winning_lines,
)
from games.coach.puzzles import Difficulty, Theme, all_puzzles, daily_puzzle
from tests.coach.games import PLENTY

PUZZLES = all_puzzles()


def test_there_are_2000_different_puzzles_of_every_theme_and_difficulty():
    assert len({key_of(it.board, it.position.drawn) for it in PUZZLES}) == len(PUZZLES) >= 2000
    assert {it.theme for it in PUZZLES} == set(Theme)
    assert {it.difficulty for it in PUZZLES} == set(Difficulty)


def test_the_first_release_s_puzzles_keep_their_numbers():
    rows = "".join(f"{puzzle.as_row()}\n" for puzzle in PUZZLES[:323])
    assert sha256(rows.encode()).hexdigest().startswith("e53821773fe7081f")


@pytest.mark.parametrize("theme", Theme)
def test_every_third_is_proved_with_few_winning_lines_and_its_stated_grade(theme):
    for puzzle in [it for it in PUZZLES if it.theme == theme][::3]:
        position = puzzle.position
        assert (position.turn, theme_of(position), grade(position)) == (0, theme, puzzle.difficulty)
        assert 1 <= len(winning_lines(position)) <= MOST_WINNING_LINES


def test_any_winning_line_is_accepted_and_no_other():
    quiet = [it for it in PUZZLES if it.theme in (Theme.SACRIFICE, Theme.SAFE_LINE)]
    several = [it.position for it in quiet[:20] if len(winning_lines(it.position)) > 1]
    assert several
    for position in several[:4]:
        accepted = [
            line for line in position.undrawn if not judge(position, [line], False, PLENTY).slip
        ]
        assert accepted == winning_lines(position)


def test_no_daily_puzzle_returns_before_all_have_had_their_day():
    days = [date(2027, 1, 1) + timedelta(days) for days in range(len(PUZZLES))]
    assert len({daily_puzzle(day).number for day in days}) == len(PUZZLES)


def test_the_command_gives_the_same_puzzles_for_the_same_seed(tmp_path):
    def made(name, seed):
        call_command("make_puzzles", seed=seed, games=5, output=tmp_path / name)
        return (tmp_path / name).read_text()

    assert "" != made("a", 7) == made("b", 7) != made("c", 8)


def test_a_later_batch_changes_no_number_and_repeats_no_puzzle():
    first, both = make_set(7, [Batch(2, 4)]), make_set(7, [Batch(2, 4), Batch(2, 4)])
    assert both[: len(first)] == first != both
    assert [it.number for it in both] == list(range(1, len({it.key for it in both}) + 1))
