"""The course. In each lesson seat 0 is to move, and the play that it teaches is the best."""

from dataclasses import dataclass

from games.coach.diagrams import THREE_THEN_SIX, pictured
from games.coach.exercises import key_of
from games.coach.reasons import Reason
from games.records.phrase import gettext_noop
from games.rules import Position


@dataclass(frozen=True, slots=True)
class Lesson:
    """`moral` is shown once the exercise is solved."""

    slug: str
    title: str
    idea: str
    task: str
    moral: str
    position: Position

    @property
    def key(self) -> str:
        return key_of(self.position.board, self.position.drawn)


LESSONS = (
    Lesson(
        "boxes",
        gettext_noop("Close a box"),
        gettext_noop(
            "Draw the fourth side of a box and it is yours. Then you must draw again, so one box "
            "can lead to the next."
        ),
        gettext_noop("Tap the gap in the box that has three sides, and keep going."),
        gettext_noop("Each box you closed gave the next one its third side."),
        pictured("""
            +-+-+
            |   !
            + +-+
            |
            +-+-+
        """),
    ),
    Lesson(
        "safe-lines",
        gettext_noop("Safe lines"),
        gettext_noop(
            "Give a box its third side and your opponent can take it. A line that does not is "
            "safe. When the safe lines run out, somebody has to give boxes away."
        ),
        gettext_noop("Find a safe line, and leave your opponent none."),
        gettext_noop("You drew the last safe line, so your opponent had to give boxes away."),
        pictured("""
            +-+-+ +
                |
            +-+ + +
            |   | |
            + +-+ +
            |     |
            +-+-+-+
        """),
    ),
    Lesson(
        "chains",
        gettext_noop("Chains"),
        gettext_noop(
            "Boxes with two sides link up into chains. Any line in a chain hands over the whole "
            "of it, and its taker then has to open the next."
        ),
        gettext_noop("No line is safe. Give away as little as you can."),
        gettext_noop("One box bought you eight. Open short chains before long ones."),
        pictured("""
            + + +-+
              |   |
            +-+-+ +
            |   | |
            + + + +
            | |   |
            + +-+-+
        """),
    ),
    Lesson(
        "double-cross",
        gettext_noop("The double-cross"),
        gettext_noop(
            "Take a whole chain and you must open the next. Stop two boxes early and draw the "
            "line at the far end, and your opponent must. Berlekamp calls this double-dealing, "
            "and the reply that takes both boxes the double-cross."
        ),
        gettext_noop("A chain of three is open. Play it so that the chain of six is yours."),
        gettext_noop("You paid two boxes for six. Whoever chooses like this has control."),
        pictured(THREE_THEN_SIX),
    ),
    Lesson(
        "loops",
        gettext_noop("Loops"),
        gettext_noop(
            "An opened loop has two ends to take from, so keeping control costs four boxes. "
            "Leave four in a row and draw the line in their middle, making two pairs."
        ),
        gettext_noop("A loop of six is open. Keep control, and win the chain of ten."),
        gettext_noop("Four boxes is a high price. Pay it only when more than that is to come."),
        pictured("""
            +-+-+-+ +
            | !   | |
            + +-+ + +
            |     | |
            +-+-+-+ +
            |       |
            + +-+-+-+
            |
            +-+-+-+-+
        """),
    ),
    Lesson(
        "handout",
        gettext_noop("The hard-hearted handout"),
        gettext_noop(
            "Open a chain of two at its end, and your opponent can hand it straight back with a "
            "double-cross. Open it in the middle, and they have no such choice."
        ),
        gettext_noop("Give away the two boxes so that they cannot be given back."),
        gettext_noop("With a line between the two boxes, there was no way to decline them."),
        pictured("""
            +-+ + +
                | |
            +-+-+ +
            |     |
            + +-+-+
            |
            +-+-+-+
        """),
    ),
    Lesson(
        "sacrifice",
        gettext_noop("The sacrifice"),
        gettext_noop(
            "A safe line is not always a good one. If the safe lines will run out on your turn, "
            "giving a box away early can change whose turn that is."
        ),
        gettext_noop(
            "Two safe lines are left: one for you, then one for your opponent. Do better."
        ),
        gettext_noop("That box used up both safe lines, and your opponent had to open a chain."),
        pictured("""
            +-+ +-+
              |   |
            + + + +
            | | | |
            + + + +
            | |   |
            + + +-+
        """),
    ),
    Lesson(
        "long-chain-rule",
        gettext_noop("The long-chain rule"),
        gettext_noop(
            "Add the number of dots to the number of long chains, those of three boxes or more. "
            "Loops do not count. The player who drew the first line gets control if the sum is "
            "even, and the other if it is odd."
        ),
        gettext_noop(
            "You drew the first line, and there are 16 dots. The bottom row is one long chain. "
            "Settle what the rest will be."
        ),
        gettext_noop(
            "Sixteen dots and two long chains make an even sum. Count like this from the start "
            "of a round, while the chains can still be shaped."
        ),
        pictured("""
            + + +-+
            |     |
            + +-+ +
            |     |
            +-+-+-+

            +-+-+-+
        """),
    ),
)


_SLUGS = {
    Reason.TOOK_WHOLE_CHAIN: "double-cross",
    Reason.TOOK_WHOLE_LOOP: "loops",
    Reason.DECLINED: "boxes",
    Reason.LEFT_BOXES: "boxes",
    Reason.LEFT_OPEN: "double-cross",
    Reason.LONG_BEFORE_SHORT: "chains",
    Reason.CHAIN_BEFORE_LOOP: "loops",
    Reason.WRONG_CHAIN: "chains",
    Reason.TWO_CHAIN_AT_END: "handout",
    Reason.MISSED_SACRIFICE: "sacrifice",
    Reason.NEEDLESS_GIFT: "safe-lines",
    Reason.WRONG_SAFE_LINE: "long-chain-rule",
}


def lesson_for(kind: Reason) -> Lesson:
    return next(lesson for lesson in LESSONS if lesson.slug == _SLUGS[kind])
