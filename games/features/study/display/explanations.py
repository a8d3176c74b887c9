"""Why a line was a mistake. Each sentence is given only where the solver bears it out."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.coach.reasons import Reason
from games.coach.review import Step
from games.coach.turns import effect_of
from games.rules import Board, Position

# None of these speaks of control: that is not read from the shape, but proved.
REASONS = {
    Reason.TOOK_WHOLE_CHAIN: gettext_lazy(
        "Whoever takes the last two boxes of a chain has to draw again, and here that costs more "
        "than the two boxes."
    ),
    Reason.TOOK_WHOLE_LOOP: gettext_lazy(
        "Whoever takes the last four boxes here has to draw again, and that costs more than "
        "handing them over as two pairs."
    ),
    Reason.DECLINED: gettext_lazy(
        "This hands over boxes that could have been taken, and wins back less than they are worth."
    ),
    Reason.LEFT_BOXES: gettext_lazy("There was a box to take, and this leaves it to the opponent."),
    Reason.LEFT_OPEN: gettext_lazy(
        "This leaves boxes without closing them off, so the opponent can choose between taking "
        "them all and handing some back."
    ),
    Reason.LONG_BEFORE_SHORT: gettext_lazy(
        "This opens a long chain or loop while there was a shorter chain to give away first."
    ),
    Reason.CHAIN_BEFORE_LOOP: gettext_lazy(
        "This opens a long chain while there was a loop to open. To pass the turn back, the "
        "opponent must give up four boxes in a loop, and only two in a chain."
    ),
    Reason.WRONG_CHAIN: gettext_lazy(
        "The order in which chains are given away matters, and another should have gone first."
    ),
    Reason.TWO_CHAIN_AT_END: gettext_lazy(
        "Opening a chain of two at its end lets the opponent hand it back. Opened in the middle, "
        "it cannot be declined."
    ),
    Reason.MISSED_SACRIFICE: gettext_lazy(
        "This line is safe, but it misses a sacrifice: giving boxes away now wins more back later."
    ),
    Reason.NEEDLESS_GIFT: gettext_lazy(
        "This gives boxes away while there was still a safe line, and the safe line was better."
    ),
}
KINDS = {
    Reason.TOOK_WHOLE_CHAIN: gettext_lazy("Missed a double-cross"),
    Reason.TOOK_WHOLE_LOOP: gettext_lazy("Took a whole loop"),
    Reason.DECLINED: gettext_lazy("Handed back boxes worth taking"),
    Reason.LEFT_BOXES: gettext_lazy("Left a box behind"),
    Reason.LEFT_OPEN: gettext_lazy("Left a chain open"),
    Reason.LONG_BEFORE_SHORT: gettext_lazy("Opened a long chain too soon"),
    Reason.CHAIN_BEFORE_LOOP: gettext_lazy("Opened a chain before a loop"),
    Reason.WRONG_CHAIN: gettext_lazy("Gave away the wrong chain"),
    Reason.TWO_CHAIN_AT_END: gettext_lazy("Opened two boxes at their end"),
    Reason.MISSED_SACRIFICE: gettext_lazy("Missed a sacrifice"),
    Reason.NEEDLESS_GIFT: gettext_lazy("Gave boxes away needlessly"),
    Reason.WRONG_SAFE_LINE: gettext_lazy("Chose the wrong safe line"),
}


def why(step: Step, speaks_of_control: bool = True) -> list[str]:
    """Of a proved mistake. It names no better line, so an exercise can be tried again."""
    sentences = [str(REASONS[step.kind])] if step.kind in REASONS else []
    if speaks_of_control:
        sentences += [*_long_chains(step), *_control(step)]
    return sentences


def better_turn(step: Step) -> list[str]:
    board = step.position.board
    if not step.better:
        assert step.before.best is not None
        return [_("Better was a turn that begins with %s.") % board.name(step.before.best)]
    named = _("Better was %s.") % line_names(board, step.better)
    return [named, *what_it_does(step.position, step.better)]


def line_names(board: Board, lines: Sequence[int]) -> str:
    return ", ".join(map(board.name, lines))


def what_it_does(position: Position, turn: Sequence[int]) -> Iterator[str]:
    """Nothing, of a safe line."""
    effect = effect_of(position, turn)
    takes, leaves = effect.takes, effect.leaves
    if takes and effect.declines:
        sentence = ngettext(
            "That takes %(takes)d box and hands over %(leaves)d.",
            "That takes %(takes)d boxes and hands over %(leaves)d.",
            takes,
        )
    elif takes and leaves:
        sentence = ngettext(
            "That takes %(takes)d box, and then gives away %(leaves)d.",
            "That takes %(takes)d boxes, and then gives away %(leaves)d.",
            takes,
        )
    elif takes:
        sentence = ngettext("That takes %(takes)d box.", "That takes %(takes)d boxes.", takes)
    elif effect.declines:
        sentence = ngettext(
            "That hands over %(leaves)d box.", "That hands over %(leaves)d boxes.", leaves
        )
    elif leaves:
        sentence = ngettext(
            "That gives away %(leaves)d box.", "That gives away %(leaves)d boxes.", leaves
        )
    else:
        return
    yield sentence % {"takes": takes, "leaves": leaves}


def _long_chains(step: Step) -> Iterator[str]:
    if step.before.contrast and len(set(step.before.contrast.long_chains)) == 2:
        better, played = step.before.contrast.long_chains
        yield ngettext(
            "Best play opens %(played)d long chain after this line, and %(better)d after the "
            "better one.",
            "Best play opens %(played)d long chains after this line, and %(better)d after the "
            "better one.",
            played,
        ) % {"played": played, "better": better}


def _control(step: Step) -> Iterator[str]:
    if step.before.contrast is None:
        return
    mover, opponent = step.seat, 1 - step.seat
    played, better = step.after.control, step.before.contrast.control
    if (step.before.control, played, better) == (mover, opponent, mover):
        yield _("This line gives up control, which the better turn keeps.")
    elif (played, better) == (mover, opponent):
        yield _("This line secures control, but here control costs more than it is worth.")
