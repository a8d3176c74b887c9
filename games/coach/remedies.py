"""The lesson that treats each kind of mistake."""

from games.coach.lessons import LESSONS, Lesson
from games.coach.reasons import Reason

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
