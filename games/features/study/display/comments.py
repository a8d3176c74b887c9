"""What the coach says about a line or a position. An estimate is never worded as a fact."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach.review import Step
from games.coach.verdicts import Verdict, final_score, result
from games.display.wording import score
from games.features.study.display.explanations import better_turn, why
from games.rules import Board

LEAST_LEADING_PERCENT = 55


@dataclass(frozen=True, slots=True)
class Comment:
    """`best` and `played` say how the round ends after each line."""

    heading: str
    text: str = ""
    best: str = ""
    played: str = ""


def on_mistake(step: Step, is_turning_point: bool, came_true: bool = True) -> Comment:
    """A turning point has not `came_true` if the round stopped before its player lost by it."""
    board = step.position.board
    assert step.before.best is not None
    better = board.name(step.before.best)
    if is_turning_point and step.is_settled and not step.exact:
        text = " ".join([*better_turn(step), _("The result is proved, but not the margin.")])
        return Comment(_turning_words(step.margins[1] < 0, came_true), text)
    if not step.exact:
        if step.better:
            text = _("%s looks better, but the engine has not proved it.") % better
        else:
            text = _("A turn that begins with %s looks better, but that is not proved.") % better
        heading = _("The round may have turned here") if is_turning_point else _cost(step)
        return Comment(heading, f"{_cost(step)}. {text}" if is_turning_point else text)
    best, played = step.margins
    heading, sentences = _cost(step), why(step)
    if is_turning_point:
        sentences.append(f"{heading}.")
        heading = _turning_words(played < 0, came_true)
    sentences += better_turn(step)
    bests = {1: _("Best wins %s"), 0: _("Best ties %s"), -1: _("Best loses %s")}
    playeds = {1: _("played wins %s"), 0: _("played ties %s"), -1: _("played loses %s")}
    return Comment(
        heading,
        " ".join(sentences),
        bests[result(best)] % score(final_score(board, best)),
        playeds[result(played)] % score(final_score(board, played)),
    )


def outlook(board: Board, verdict: Verdict, names: tuple[str, ...]) -> str:
    margin = abs(verdict.value)
    words = {
        "name": names[verdict.value < 0],
        "score": score(final_score(board, margin)),
        "margin": margin,
    }
    if verdict.best is None:
        return (_("%(name)s wins %(score)s.") if margin else _("A tie, %(score)s.")) % words
    if verdict.is_settled and not verdict.exact:
        return (_("With best play, %(name)s wins.") if margin else _("Best play ties.")) % words
    if not verdict.exact and verdict.chance is not None:
        percent = min(99, round(100 * max(verdict.chance, 1 - verdict.chance)))
        words = {"name": names[verdict.chance < 0.5], "percent": percent}
        ahead = _("%(name)s may be ahead, with a chance of about %(percent)d%%.")
        return ahead % words if percent >= LEAST_LEADING_PERCENT else _("It may be close.")
    if not verdict.exact:
        ahead, level = _("%(name)s may be ahead, by about %(margin)d."), _("It may be close.")
        return (ahead if margin else level) % words
    wins, ties = _("With best play, %(name)s wins %(score)s."), _("Best play ties, %(score)s.")
    return (wins if margin else ties) % words


def certainty(exact: bool, is_settled: bool = False) -> str:
    if exact:
        return _("proved")
    return _("result proved") if is_settled else _("estimate")


def _turning_words(loses: bool, came_true: bool) -> str:
    if came_true:
        return _("This line lost the round") if loses else _("This line gave up the win")
    return _("This line led to a lost position") if loses else _("This line gave up a won position")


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
