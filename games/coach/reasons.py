"""Why a line was worse than the best one, read from the position."""

from enum import StrEnum

from games.coach.shapes import run_opened_by
from games.engine.offer import LOOP_HANDOUT, Offer, find_offer
from games.rules import Position
from games.rules.practice import boxes_given_away


class Reason(StrEnum):
    TOOK_WHOLE_CHAIN = "took-whole-chain"
    TOOK_WHOLE_LOOP = "took-whole-loop"
    DECLINED = "declined"
    LEFT_BOXES = "left-boxes"
    LONG_BEFORE_SHORT = "long-before-short"
    CHAIN_BEFORE_LOOP = "chain-before-loop"
    TWO_CHAIN_AT_END = "two-chain-at-end"
    MISSED_SACRIFICE = "missed-sacrifice"
    NEEDLESS_GIFT = "needless-gift"
    # The broad kinds, for whatever is none of the above.
    LEFT_OPEN = "left-open"
    WRONG_CHAIN = "wrong-chain"
    WRONG_SAFE_LINE = "wrong-safe-line"


def reason_for(position: Position, played: int, best: int) -> Reason | None:
    """`played` must be proved worse than `best`. None where no sentence fits."""
    offer = find_offer(position.board, position.drawn)
    if offer.boxes:
        return _with_boxes_on_offer(position, offer, played, best)
    return _with_none_on_offer(position, played, best)


def kind_of(position: Position, played: int, best: int) -> Reason:
    """Like `reason_for`, but every mistake is of some kind."""
    if reason := reason_for(position, played, best):
        return reason
    board, drawn = position.board, position.drawn
    offer = find_offer(board, drawn)
    if played in offer.closing:
        return Reason.TOOK_WHOLE_CHAIN  # Only a dearer handout is left.
    if offer.boxes:
        can_be_declined = find_offer(board, drawn | 1 << played).handout
        return Reason.LEFT_OPEN if can_be_declined else Reason.LEFT_BOXES
    return Reason.WRONG_SAFE_LINE if board.is_safe(drawn, played) else Reason.WRONG_CHAIN


def middle_instead(position: Position, played: int) -> int | None:
    """If `played` opens a chain of two at its end, the line that opens it in the middle."""
    board, drawn = position.board, position.drawn
    if find_offer(board, drawn).boxes:
        return None
    offer = find_offer(board, drawn | 1 << played)
    return offer.closing[0] if offer.boxes == 2 and offer.handout else None


def _with_boxes_on_offer(position: Position, offer: Offer, played: int, best: int) -> Reason | None:
    after = find_offer(position.board, position.drawn | 1 << played)
    if played in offer.closing:
        # Taking everything is still possible, so what the line cost was the chance to decline.
        if not offer.handout or after.handout:
            return None
        is_loop = offer.handout.boxes == LOOP_HANDOUT
        return Reason.TOOK_WHOLE_LOOP if is_loop else Reason.TOOK_WHOLE_CHAIN
    if best not in offer.closing:
        return None
    handed_back = offer.free_line is None and after.rest == offer.rest and not after.handout
    return Reason.DECLINED if handed_back else Reason.LEFT_BOXES


def _with_none_on_offer(position: Position, played: int, best: int) -> Reason | None:
    board, drawn = position.board, position.drawn
    if best == middle_instead(position, played):
        return Reason.TWO_CHAIN_AT_END
    opened, better = (run_opened_by(board, drawn, line) for line in (played, best))
    if opened is None:
        return Reason.MISSED_SACRIFICE if better else None
    if better is None:
        return Reason.NEEDLESS_GIFT
    if not opened.is_long:
        return None
    given, cheaper = (boxes_given_away(board, drawn, line) for line in (played, best))
    if better.is_loop and not opened.is_loop:
        return Reason.CHAIN_BEFORE_LOOP
    return Reason.LONG_BEFORE_SHORT if cheaper < given and not better.is_loop else None
