"""Each sentence, on a position of its kind and then on every mistake in some seeded rounds."""

from collections import Counter

import pytest

from games.coach.diagrams import pictured
from games.coach.lessons import LESSONS
from games.coach.reasons import Reason
from games.coach.review import Step, positions_of
from games.coach.reviewing import nearest_best
from games.coach.solver import prove
from games.features.study.display.comments import on_mistake
from games.features.study.display.explanations import REASONS
from games.rules.practice import boxes_given_away
from tests.coach.games import PLENTY, played

LESSON = {lesson.slug: lesson.position for lesson in LESSONS}
LAST_CHAIN = pictured("""
    +-+-+-+
    !
    +-+-+-+
""")
LOOP_AND_CHAIN = pictured("""
    +-+-+ +
    |   | |
    + + + +
    |   | |
    +-+-+ +
          |
    +-+-+-+
""")


def step(position, names):
    """The last of these lines, judged."""
    *earlier, line = map(position.board.named, names.split())
    for before in earlier:
        position = position.draw(before)
    best = nearest_best(position, line, prove(position, PLENTY))
    return Step(position, line, best, prove(position.draw(line), PLENTY))


@pytest.mark.parametrize(
    ("position", "lines", "reason", "boxes"),
    [
        (LESSON["double-cross"], "b1b2 c1c2", Reason.TOOK_WHOLE_CHAIN, 4),
        (LESSON["loops"], "a2b2 c1c2 b2b3", Reason.TOOK_WHOLE_LOOP, 6),
        (LAST_CHAIN, "b1b2 d1d2", Reason.DECLINED, 2),
        (LAST_CHAIN, "d1d2", Reason.LEFT_BOXES, 3),
        (LESSON["chains"], "b1c1", Reason.LONG_BEFORE_SHORT, 7),
        (LOOP_AND_CHAIN, "c1d1", Reason.CHAIN_BEFORE_LOOP, 2),
        (LESSON["handout"], "a1a2", Reason.TWO_CHAIN_AT_END, 5),
        (LESSON["sacrifice"], "b1c1", Reason.MISSED_SACRIFICE, 3),
        (LESSON["safe-lines"], "a1a2", Reason.NEEDLESS_GIFT, 8),
    ],
)
def test_a_mistake_of_each_kind(position, lines, reason, boxes):
    mistake = step(position, lines)
    assert (mistake.reason, mistake.boxes_lost) == (reason, boxes)
    assert str(REASONS[reason]) in on_mistake(mistake, False).text


def test_where_no_sentence_fits_only_the_cost_is_given():
    comment = on_mistake(step(LESSON["long-chain-rule"], "a1b1"), False)
    assert (comment.heading, comment.text) == ("This line cost 4 boxes", "Better was b1–b2.")


def test_a_best_line_has_no_reason():
    assert step(LESSON["double-cross"], "b1b2 d1d2").reason is None


def is_true_of(reason, mistake):
    board, drawn = mistake.position.board, mistake.position.drawn
    line, best = mistake.line, mistake.before.best
    takes, best_takes = (bool(board.closed_by(drawn, it)) for it in (line, best))
    gives, best_gives = (boxes_given_away(board, drawn, it) for it in (line, best))
    return {
        Reason.TOOK_WHOLE_CHAIN: takes,
        Reason.TOOK_WHOLE_LOOP: takes,
        Reason.DECLINED: not takes and best_takes,
        Reason.LEFT_BOXES: not takes and best_takes,
        Reason.LONG_BEFORE_SHORT: gives >= 3 and 0 < best_gives < gives,
        Reason.CHAIN_BEFORE_LOOP: gives >= 3 and best_gives >= 4,
        Reason.TWO_CHAIN_AT_END: gives == best_gives == 2,
        Reason.MISSED_SACRIFICE: board.is_safe(drawn, line) and best_gives > 0,
        Reason.NEEDLESS_GIFT: gives > 0 and board.is_safe(drawn, best),
    }[reason]


def test_every_sentence_given_in_seeded_rounds_is_true_of_its_position():
    seen = Counter()
    for seed in range(40):
        final = played((4, 4), seed)
        for position, line in list(zip(positions_of(final), final.lines, strict=False))[-24:]:
            mistake = step(position, final.board.name(line))
            if reason := mistake.reason:
                assert is_true_of(reason, mistake), (seed, mistake.ply, reason)
                seen[reason] += 1
    assert len(seen) >= 7
