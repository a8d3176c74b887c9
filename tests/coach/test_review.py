from functools import cache

import pytest

from games.coach import diagrams, reviewing
from games.coach.review import Review
from games.coach.reviewing import Progress, advance, review_now
from games.coach.solver import prove, survey, with_control
from games.coach.verdicts import Verdict, for_seat, lead
from games.features.study.display import review as words
from games.features.study.display.graph import graph_of
from games.rules import Board, Position, Start
from tests.coach.games import PLENTY, played

NAMES = ("Ada", "Bo")


@cache
def plain_value(board, drawn):
    """Minimax with no theory."""
    options = []
    for line in board.undrawn(drawn):
        closed, rest = len(board.closed_by(drawn, line)), plain_value(board, drawn | 1 << line)
        options.append(closed + rest if closed else -rest)
    return max(options, default=0)


def plain_margin(position):
    return lead(position) + for_seat(plain_value(position.board, position.drawn), position.turn)


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize(
    ("size", "start"),
    [((2, 2), Start.STANDARD), ((3, 3), Start.SWEDISH), ((2, 3), Start.ICELANDIC)],
)
def test_values_best_lines_and_losses_agree_with_minimax(size, start, first):
    for seed in range(4):
        final = played(size, seed, start, first)
        review = review_now(final)
        assert [step.line for step in review.steps] == list(final.lines)
        for step in review.steps:
            before, after = plain_margin(step.position), plain_margin(final.at(step.ply + 1))
            assert (step.before.value, step.exact) == (before, True)
            assert plain_margin(step.position.draw(step.before.best)) == before
            assert step.loss == for_seat(before - after, step.seat)


def test_each_lines_value_agrees_with_minimax():
    position = played((3, 3), 2).at(13)
    found = survey(position, PLENTY)
    assert {line: it.value for line, it in found.lines.items()} == {
        line: for_seat(plain_margin(position.draw(line)), position.turn)
        for line in position.undrawn
    }
    assert (found.verdict.value, found.verdict.exact) == (plain_margin(position), True)


def test_the_turning_point_is_the_last_line_that_changed_the_result():
    review = review_now(diagrams.GREEDY)
    frame = words.frames_of(review, NAMES)[review.turning_point.ply + 1]
    assert review.final.board.name(review.turning_point.line) == "c1–c2"
    assert (frame["heading"], frame["best"], frame["played"], frame["certainty"]) == (
        "This line lost the round",
        "Best wins 7–2",
        "played loses 3–6",
        "proved",
    )
    assert review.final.board.name(frame["better"]) == "d1–d2"


def test_a_round_of_best_lines_has_no_turning_point():
    position = Position.opening(Board(2, 2))
    while not position.is_over:
        position = position.draw(prove(position, PLENTY).best)
    review = review_now(position)
    assert (review.turning_point, review.mistakes) == (None, [])
    assert words.summary(review, NAMES) == "No line changed the result."


def test_a_round_that_stops_early_is_judged_by_best_play_from_there():
    review = review_now(diagrams.GREEDY.at(diagrams.OFFERED.ply + 2))
    assert review.turning_point is review.steps[-1]
    assert "With best play, Bo wins 6–3." in words.as_text(review, NAMES)


def test_control_goes_to_whoever_is_offered_the_next_long_chain():
    def control(position):
        return with_control(position, prove(position, PLENTY)).control

    assert control(diagrams.OFFERED) == control(diagrams.DECLINED) == 0
    assert control(diagrams.GREEDY.at(diagrams.OFFERED.ply + 2)) == 1
    assert control(diagrams.GREEDY) is None


def test_a_review_grows_from_the_end_and_can_stop_anywhere(monkeypatch):
    monkeypatch.setattr(reviewing, "STRETCH", 0)
    final, progress = diagrams.GREEDY, Progress()
    for done in range(final.ply + 1):
        assert not progress.covers(final)
        progress = advance(final, progress, PLENTY)
        steps = Review(final, progress.verdicts).steps
        assert [step.ply for step in steps] == list(range(final.ply - done, final.ply))
    assert Review(final, progress.verdicts).is_complete


def test_proofs_stop_at_the_first_failure_or_when_their_time_is_used_up():
    proved, guessed = Verdict(0, 1, True), Verdict(0, 1, False)
    assert Progress((proved,), 0).proof_time == reviewing.ONE_PROOF
    assert Progress((proved,), reviewing.ALL_PROOFS - 5).proof_time == 5
    assert Progress((proved,), reviewing.ALL_PROOFS + 5).proof_time == 0
    assert Progress((proved, guessed, proved), 0).proof_time == 0


def test_an_estimate_is_never_worded_or_drawn_as_a_fact():
    final = Position.after(Board(6, 6), [0, 1, 2, 3])
    review = Review(final, [Verdict(value, 9, False) for value in (-4, -4, 2, 10, 0)])
    frames = words.frames_of(review, NAMES)
    assert frames[3]["heading"] == "The round may have turned here"
    assert frames[4]["text"] == "Bo may be ahead, by about 4."
    for frame in frames.values():
        assert (frame["certainty"], frame["best"], frame["played"]) == ("estimate", "", "")
        assert "may" in frame["text"]
    assert words.summary(review, NAMES) == "The round may have turned at line 3, by Ada."
    graph = graph_of(review)
    assert (graph["proved"], graph["area"]) == ("", "")
    assert graph["estimated"].count(",") == 5
