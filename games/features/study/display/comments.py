"""What the coach says about a line or a position. An estimate is never worded as a fact."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.coach.reasons import Reason
from games.coach.review import Step
from games.coach.verdicts import Verdict, final_score, result
from games.display.wording import score
from games.rules import Board

REASONS = {
    Reason.TOOK_WHOLE_CHAIN: gettext_lazy(
        "Taking the last two boxes of this chain gives up control, because their taker has to "
        "draw again. Handing them over keeps it."
    ),
    Reason.TOOK_WHOLE_LOOP: gettext_lazy(
        "Taking the last four boxes here gives up control, because their taker has to draw "
        "again. Handing them over as two pairs keeps it."
    ),
    Reason.DECLINED: gettext_lazy(
        "This declines boxes to keep control, but here control is worth less than they are. "
        "Taking them was better."
    ),
    Reason.LEFT_BOXES: gettext_lazy("There was a box to take, and this leaves it to the opponent."),
    Reason.LONG_BEFORE_SHORT: gettext_lazy(
        "This opens a long chain or loop while there was a shorter chain to give away first."
    ),
    Reason.CHAIN_BEFORE_LOOP: gettext_lazy(
        "This opens a long chain while there was a loop to open. Keeping control costs the "
        "opponent four boxes in a loop, and only two in a chain."
    ),
    Reason.TWO_CHAIN_AT_END: gettext_lazy(
        "Opening a chain of two at its end lets the opponent hand it back and keep control. "
        "Opened in the middle, it cannot be declined."
    ),
    Reason.MISSED_SACRIFICE: gettext_lazy(
        "This line is safe, but it misses a sacrifice: giving boxes away now wins more back later."
    ),
    Reason.NEEDLESS_GIFT: gettext_lazy(
        "This gives boxes away while there was still a safe line, and the safe line was better."
    ),
}


@dataclass(frozen=True, slots=True)
class Comment:
    """`best` and `played` say how the round ends after each line."""

    heading: str
    text: str = ""
    best: str = ""
    played: str = ""


def on_mistake(step: Step, is_turning_point: bool) -> Comment:
    board = step.position.board
    assert step.before.best is not None
    better = board.name(step.before.best)
    if not step.exact:
        text = _("%s looks better, but the engine has not proved it.") % better
        heading = _("The round may have turned here") if is_turning_point else _cost(step)
        return Comment(heading, f"{_cost(step)}. {text}" if is_turning_point else text)
    best, played = step.margins
    heading, sentences = _cost(step), [str(REASONS[step.reason])] if step.reason else []
    if is_turning_point:
        sentences.append(f"{heading}.")
        heading = _("This line lost the round") if played < 0 else _("This line gave up the win")
    sentences.append(_("Better was %s.") % better)
    bests = {1: _("Best wins %s"), 0: _("Best ties %s"), -1: _("Best loses %s")}
    playeds = {1: _("played wins %s"), 0: _("played ties %s"), -1: _("played loses %s")}
    return Comment(
        heading,
        " ".join(sentences),
        bests[result(best)] % score(final_score(board, best)),
        playeds[result(played)] % score(final_score(board, played)),
    )


def outlook(board: Board, verdict: Verdict, names: tuple[str, str]) -> str:
    margin = abs(verdict.value)
    words = {
        "name": names[verdict.value < 0],
        "score": score(final_score(board, margin)),
        "margin": margin,
    }
    if verdict.best is None:
        return (_("%(name)s wins %(score)s.") if margin else _("A tie, %(score)s.")) % words
    if not verdict.exact:
        ahead, level = _("%(name)s may be ahead, by about %(margin)d."), _("It may be close.")
        return (ahead if margin else level) % words
    wins, ties = _("With best play, %(name)s wins %(score)s."), _("Best play ties, %(score)s.")
    return (wins if margin else ties) % words


def certainty(exact: bool) -> str:
    return _("proved") if exact else _("estimate")


def _cost(step: Step) -> str:
    boxes = step.boxes_lost
    if step.exact:
        return ngettext("This line cost %d box", "This line cost %d boxes", boxes) % boxes
    return (
        ngettext(
            "This line may have cost about %d box", "This line may have cost about %d boxes", boxes
        )
        % boxes
    )
