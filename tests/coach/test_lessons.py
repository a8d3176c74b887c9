"""The solver proves that each lesson is won, and won best, by the play that it teaches."""

import pytest

from games.coach.exercises import after_turn, judge
from games.coach.lessons import LESSONS
from games.coach.puzzles import Theme
from games.coach.shapes import runs, safe_lines
from games.coach.solver import prove
from games.coach.verdicts import lead
from games.features.study.display.exercises import answer_to
from games.features.study.display.explanations import why
from games.rules import IllegalLine
from tests.coach.games import PLENTY

# Each best turn, as the boxes it takes and the line that ends it.
ANSWERS = {
    "boxes": {(4, "c2–c3")},
    "safe-lines": {(0, "c1–d1"), (0, "d1–d2")},
    "chains": {(0, "a1–b1"), (0, "a1–a2")},
    "double-cross": {(1, "d1–d2")},
    "loops": {(2, "b2–b3"), (2, "c2–c3"), (2, "c2–d2")},
    "handout": {(0, "b1–b2")},
    "sacrifice": {(0, "b2–c2"), (0, "b3–c3")},
    "long-chain-rule": {(0, "b1–b2")},
}
BEFORE_CONTROL = ("boxes", "safe-lines", "chains")
LESSON = {lesson.slug: lesson for lesson in LESSONS}


def turns(position):
    for line in position.undrawn:
        after = position.draw(line)
        yield from turns(after) if after.turn == 0 and not after.is_over else [after]


@pytest.mark.parametrize("slug", LESSON)
def test_only_the_answer_is_accepted_and_every_try_is_played_out(slug):
    position, accepted = LESSON[slug].position, set()
    best = prove(position, PLENTY).value
    for after in turns(position):
        attempt = judge(position, after.lines[position.ply :], True, PLENTY)
        assert attempt.ending.is_over
        assert attempt.ending.lines[: after.ply] == after.lines
        assert (attempt.slip is None) == (lead(attempt.ending) == best)
        if attempt.slip:
            assert why(attempt.slip, speaks_of_control=slug not in BEFORE_CONTROL)
        else:
            accepted.add((after.boxes[0], position.board.name(after.lines[-1])))
    assert (position.turn, accepted) == (0, ANSWERS[slug])
    assert best > 0


def test_the_lessons_count_what_their_words_say():
    sacrifice, rule = LESSON["sacrifice"].position, LESSON["long-chain-rule"].position
    assert len(safe_lines(sacrifice.board, sacrifice.drawn)) == 2
    settled = rule.draw(rule.board.named("b1b2"))
    assert (rule.first, rule.board.box_count) == (0, 9)
    assert [run.is_long and not run.is_loop for run in runs(rule.board, settled.drawn)] == [
        True
    ] * 2


@pytest.mark.parametrize("names", ["b1b2", "d1d2 b1b2", "a1a2", "b1b2 b1b2"])
def test_a_try_is_one_whole_turn(names):
    position = LESSON["double-cross"].position
    with pytest.raises(IllegalLine):
        after_turn(position, list(map(position.board.named, names.split())))


def test_a_solved_puzzle_is_explained_from_its_position():
    position = LESSON["double-cross"].position
    attempt = judge(position, list(map(position.board.named, ["b1b2", "d1d2"])), False, PLENTY)
    explained = "That takes 1 box and hands over 2. c1–c2 would lose 3–6."
    assert answer_to(position, attempt, True, theme=Theme.TAKE_ALL)["text"] == explained
    named = answer_to(position, attempt, True, theme=Theme.DOUBLE_CROSS)["text"]
    assert named == f"{explained} Theme: Double-cross."
