"""Everything that the coach says of a mistake in 1,000 seeded games, held to plain minimax."""

import re
from collections import Counter
from random import Random

import pytest

from games.coach import reviewing
from games.coach.diagrams import pictured
from games.coach.reasons import Reason
from games.coach.review import Forfeit, Review
from games.coach.reviewing import Progress, advance, review_now
from games.coach.verdicts import final_score, result
from games.engine.offer import find_offer
from games.features.study.display import review as words
from games.features.study.display.explanations import REASONS
from games.records import read
from games.rules.practice import boxes_given_away, practice_line
from tests.coach.games import PLENTY, played
from tests.coach.oracle import Oracle

pytestmark = pytest.mark.slow

NAMES = ("Ada", "Bo")
OPENINGS, ENDINGS, LINES_LEFT = 50, 20, 16
SIZES = [(3, 3), (3, 4), (4, 4), (3, 3), (4, 5)]
# Seeded games seldom reach a position where control can be kept, but is not worth two boxes.
DEAR_CONTROL = pictured(
    """
    +-+-+-+
    !
    +-+-+-+

    +-+-+-+

    +-+-+-+

    +-+-+-+
""",
    "b1b2",
)


class Case:
    """A mistake, the turn that was called better, and the truth about both."""

    def __init__(self, oracle, step, turn):
        self.oracle, self.seat, self.line, self.turn = oracle, step.seat, step.line, turn
        self.before = self.better = step.position
        self.after, self.board = self.before.draw(step.line), self.before.board
        for line in turn:
            assert self.better.turn == self.seat
            self.last, self.better = self.better, self.better.draw(line)
        self.best, self.got = (oracle.margin(it, self.seat) for it in (self.before, self.after))
        self.takes = self.better.boxes[self.seat] - self.before.boxes[self.seat]
        self.offered, self.left, self.passed_over, self.left_by_line = (
            find_offer(self.board, it.drawn)
            for it in (self.before, self.better, self.last, self.after)
        )
        self.closes, self.safe = self.after.turn == self.seat, self.is_safe(self.line)

    def is_safe(self, line):
        return self.board.is_safe(self.before.drawn, line)

    def gives(self, line):
        return boxes_given_away(self.board, self.before.drawn, line)

    def does(self, takes, leaves, declines):
        had_to = self.passed_over.boxes != self.left.boxes or not self.left.boxes
        return (self.takes, self.left.boxes, not had_to) == (int(takes), int(leaves), declines)

    def controls(self, position, mover):
        return self.oracle.may_control(position, self.seat if mover else 1 - self.seat)

    def scores(self, margin, verb, own, other):
        named = {"wins": 1, "ties": 0, "loses": -1}[verb]
        return (result(margin), final_score(self.board, margin)) == (named, (int(own), int(other)))


REASON_CLAIMS = {
    Reason.TOOK_WHOLE_CHAIN: lambda it: it.closes and it.does(it.offered.boxes - 2, 2, True),
    Reason.TOOK_WHOLE_LOOP: lambda it: it.closes and it.does(it.offered.boxes - 4, 4, True),
    Reason.DECLINED: lambda it: not it.closes and it.takes == it.offered.boxes > 0,
    Reason.LEFT_BOXES: lambda it: not it.closes and it.offered.boxes and it.left_by_line.boxes,
    Reason.LEFT_OPEN: lambda it: not it.closes and it.offered.boxes and it.left_by_line.handout,
    Reason.LONG_BEFORE_SHORT: lambda it: 0 < it.gives(*it.turn) < it.gives(it.line) >= 3,
    Reason.CHAIN_BEFORE_LOOP: lambda it: (
        it.gives(it.line) >= 3 and (it.left_by_line.handout.boxes, it.left.handout.boxes) == (2, 4)
    ),
    Reason.WRONG_CHAIN: lambda it: it.left.boxes and it.left.rest != it.left_by_line.rest,
    Reason.TWO_CHAIN_AT_END: lambda it: (
        it.gives(it.line) == it.left.boxes == 2 and it.left_by_line.handout and not it.left.handout
    ),
    Reason.MISSED_SACRIFICE: lambda it: it.safe and it.left.boxes and not it.offered.boxes,
    Reason.NEEDLESS_GIFT: lambda it: it.gives(it.line) and it.is_safe(*it.turn),
}
CLAIMS = {re.escape(str(REASONS[reason])): claim for reason, claim in REASON_CLAIMS.items()} | {
    r"Better was ([^.]+)\.": lambda it, names: (
        names == ", ".join(map(it.board.name, it.turn))
        and (it.better.turn != it.seat or it.better.is_over)
        and it.oracle.margin(it.better, it.seat) == it.best
    ),
    r"That takes (\d+) box(?:es)? and hands over (\d+)\.": lambda it, a, b: it.does(a, b, True),
    r"That takes (\d+) box(?:es)?, and then gives away (\d+)\.": (
        lambda it, takes, leaves: it.does(takes, leaves, False)
    ),
    r"That takes (\d+) box(?:es)?\.": lambda it, takes: it.does(takes, 0, False),
    r"That hands over (\d+) box(?:es)?\.": lambda it, leaves: it.does(0, leaves, True),
    r"That gives away (\d+) box(?:es)?\.": lambda it, leaves: it.does(0, leaves, False),
    r"This line gives up control, which the better turn keeps\.": lambda it: (
        it.controls(it.before, True)
        and it.controls(it.after, False)
        and it.controls(it.better, True)
    ),
    r"This line secures control, but here control costs more than it is worth\.": lambda it: (
        it.controls(it.after, True) and it.controls(it.better, False)
    ),
    r"Best play opens (\d+) long chains? after this line, and (\d+) after the better one\.": (
        lambda it, played, better: (
            int(played) in it.oracle.chain_counts(it.after.drawn)
            and int(better) in it.oracle.chain_counts(it.better.drawn)
        )
    ),
    r"With best play, (\w+) has control\.": lambda it, name: it.oracle.may_control(
        it.after, NAMES.index(name)
    ),
    r"This line cost (\d+) box(?:es)?\.?": lambda it, boxes: it.best - it.got == 2 * int(boxes),
    "This line (?:lost the round|led to a lost position)": lambda it: it.best >= 0 > it.got,
    "This line gave up (?:the win|a won position)": lambda it: it.best > 0 == it.got,
    r"Best (\w+) (\d+)–(\d+)": lambda it, *said: it.scores(it.best, *said),
    r"played (\w+) (\d+)–(\d+)": lambda it, *said: it.scores(it.got, *said),
}


def mistakes(opening, oracle, rng):
    """Each position just after a mistake, in games that now and then draw any line at all."""
    for _ in range(ENDINGS):
        position = opening
        while not position.is_over:
            sound = practice_line(position.board, position.drawn, rng)
            after = position.draw(rng.choice(position.undrawn) if rng.random() < 0.1 else sound)
            if oracle.margin(after, position.turn) < oracle.margin(position, position.turn):
                yield after
            position = after


def cases():
    for seed in range(OPENINGS):
        game = played(SIZES[seed % len(SIZES)], seed, slips=0.03)
        opening = game.at(game.ply - LINES_LEFT)
        oracle = Oracle(opening)
        found = {(it.drawn, it.lines[-1]): it for it in mistakes(opening, oracle, Random(seed))}
        yield from ((oracle, final) for final in found.values())
    yield Oracle(DEAR_CONTROL), DEAR_CONTROL.draw(DEAR_CONTROL.board.named("d1d2"))


def test_every_kind_of_sentence_is_true_whenever_it_is_said(monkeypatch):
    monkeypatch.setattr(reviewing, "STRETCH", 0)
    seen = Counter()
    for oracle, final in cases():
        review = Review(final, advance(final, advance(final, Progress(), PLENTY), PLENTY).verdicts)
        frame = words.frames_of(review, NAMES)[final.ply]
        case = Case(oracle, *review.steps, frame["turn"])
        said = " ".join(frame[it] for it in ("heading", "text", "best", "played", "control"))
        for pattern, claim in CLAIMS.items():
            if found := re.search(pattern, said):
                assert claim(case, *found.groups()), (final.board, final.lines, found[0])
                said, seen[pattern] = said.replace(found[0], ""), seen[pattern] + 1
        assert not said.strip(), f"nothing checks {said!r}"
    assert set(seen) == set(CLAIMS)


def test_who_was_winning_at_a_resignation_is_true():
    said = {1: "was winning", 0: "was a tie", -1: "was losing anyway"}
    for seed in range(12):
        game = played((2, 3), seed)
        final, seat = game.at(6 + seed % 8), seed % 2
        review = review_now(final, Forfeit(seat))
        summary = words.summary(review, NAMES)
        assert summary.startswith(f"{NAMES[seat]} resigned.")
        assert said[result(Oracle(final).margin(final, seat))] in summary
        for ply, frame in words.frames_of(review, NAMES).items():
            assert "lost the round" not in frame["heading"] or final.movers[ply - 1] == seat


ROUND = """[Size "5x5"] e2-f2 e3-f3 e4-e5 d2-d3 a6-b6 d5-d6 d1-e1 c1-d1 c2-d2 d3-e3 b1-c1 c4-d4
c4-c5 f1-f2 e3-e4 b3-c3 b5-b6 c6-d6 b3-b4 b6-c6 e5-e6 a4-a5 a1-a2 a3-a4 f5-f6 f4-f5 b1-b2 b2-b3
a2-a3 b4-b5 b5-c5 b4-c4 c3-c4 c5-c6 d4-d5 c5-d5 e2-e3 d2-e2 f2-f3 e5-f5 e4-f4"""


def test_a_round_whose_review_once_said_the_opposite(monkeypatch):
    monkeypatch.setattr(reviewing, "STRETCH", 0)
    record, progress = read(ROUND), Progress()
    final = record.position(record.rounds[0])
    for _ in range(8):
        progress = advance(final, progress, PLENTY)
    frames = words.frames_of(Review(final, progress.verdicts), NAMES)
    assert "Better was e6–f6, f3–f4. That takes 1 box and hands over 2." in frames[41]["text"]
    assert "keep control" not in frames[35]["text"]
    assert "hands over boxes that could have been taken" in frames[35]["text"]
