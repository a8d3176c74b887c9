"""A review for its page, for a terminal, and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.coach.review import Cause, Review, Step
from games.coach.verdicts import Verdict, for_seat, result
from games.display.wording import score
from games.features.study.display import comments
from games.features.study.display.comments import Comment
from games.features.study.display.overlay import control_words
from games.labels import START_CHOICES
from games.rules import Start

Names = tuple[str, ...]
CAUSES = {
    Cause.RESIGNATION: gettext_lazy("%(name)s resigned."),
    Cause.TIMEOUTS: gettext_lazy("%(name)s lost by timing out."),
    Cause.CLOCK: gettext_lazy("%(name)s lost on time."),
    Cause.ABSENCE: gettext_lazy("%(name)s lost by default."),
}


STANDINGS = {
    1: gettext_lazy("With best play, %(name)s was winning."),
    0: gettext_lazy("With best play, the round was a tie."),
    -1: gettext_lazy("With best play, %(name)s was losing anyway."),
    None: gettext_lazy("It is not proved who was winning."),
}


def frames_of(review: Review, names: Names) -> dict[int, dict[str, Any]]:
    """What the page says at each ply that is reviewed, about the line that led to it."""
    steps = {step.ply + 1: step for step in review.steps}
    mistakes = {step.ply + 1 for step in review.mistakes}
    frames = {}
    for ply, verdict in review.verdicts.items():
        if ply and ply not in steps:
            continue
        step, outlook = steps.get(ply), comments.outlook(review.final.board, verdict, names)
        if step is None:
            comment = Comment(_("The start"), outlook)
        elif ply in mistakes:
            comment = _on_mistake(review, step)
        else:
            comment = Comment(_("A best line") if step.exact else _("No mistake found"), outlook)
        judged: Step | Verdict = step or verdict
        mistake = step if ply in mistakes else None
        frames[ply] = {
            "heading": comment.heading,
            "text": comment.text,
            "best": comment.best,
            "played": comment.played,
            "certainty": comments.certainty(judged.exact, judged.is_settled),
            "better": mistake.before.best if mistake else None,
            "turn": (mistake.better or (mistake.before.best,)) if mistake else (),
            "unproved": None if judged.exact else ply - verdict.exact,
            "control": control_words(verdict, names),
        }
    return frames


def _on_mistake(review: Review, step: Step) -> Comment:
    came_true = review.final.is_over or review.loser == step.seat
    return comments.on_mistake(step, step is review.turning_point, came_true)


def summary(review: Review, names: Names, drawers: Sequence[str] = ()) -> str:
    """Of a complete review. `drawers` has a name for each line, if not all are the seats'."""
    return " ".join([*forfeit_words(review, names), _where_it_turned(review, names, drawers)])


def _where_it_turned(review: Review, names: Names, drawers: Sequence[str]) -> str:
    if step := review.turning_point:
        words = {"ply": step.ply + 1, "name": drawers[step.ply] if drawers else names[step.seat]}
        if step.is_settled and not (review.final.is_over or review.loser == step.seat):
            return _("The position turned at line %(ply)d, by %(name)s.") % words
        if step.is_settled:
            return _("The round turned at line %(ply)d, by %(name)s.") % words
        return _("The round may have turned at line %(ply)d, by %(name)s.") % words
    if review.proved_lines == review.final.ply and review.verdicts[0].exact:
        return _("No line changed the result.")
    if (
        review.proved_lines
        and not review.forfeit
        and result(review.verdicts[review.final.ply].value)
    ):
        settled = review.final.ply - review.proved_lines + 1
        return _("The result was settled before line %d, earlier than proofs reach.") % settled
    return _("No turning point was found.")


def reach(review: Review) -> str:
    proved = review.proved_lines
    if not proved:
        return _("All of this is an estimate.")
    if proved == review.final.ply:
        return _("Every line is proved.")
    return (
        ngettext(
            "The last %d line is proved; before that are estimates.",
            "The last %d lines are proved; before that are estimates.",
            proved,
        )
        % proved
    )


def as_text(review: Review, names: Names) -> Iterator[str]:
    final = review.final
    yield _("%(one)s against %(other)s") % {"one": names[0], "other": names[1]}
    ending = _("%s in boxes") if final.is_over else _("%s in boxes, unfinished")
    rows, cols = final.board.rows, final.board.cols
    sizes = {"boxes": f"{rows}×{cols}", "dots": f"{rows + 1}×{cols + 1}"}
    facts = [_("%(boxes)s boxes (%(dots)s dots)") % sizes, ending % score(final.boxes)]
    if final.start != Start.STANDARD:
        facts.append(str(START_CHOICES[final.start]))
    yield " · ".join(facts)
    if not final.is_over:
        yield comments.outlook(final.board, review.verdicts[final.ply], names)
    yield f"{summary(review, names)} {reach(review)}"
    for step in review.mistakes:
        comment = _on_mistake(review, step)
        name = final.board.name(step.line)
        yield ""
        yield f"{step.ply + 1}. {names[step.seat]}, {name}: {comment.heading}"
        yield f"    {comment.text}"
        facts = [comment.best, comment.played, comments.certainty(step.exact, step.is_settled)]
        yield f"    {' · '.join(filter(None, facts))}"


def as_json(review: Review, names: Names) -> dict[str, Any]:
    final = review.final
    return {
        "rows": final.board.rows,
        "cols": final.board.cols,
        **({} if final.start == Start.STANDARD else {"start": final.start.value}),
        **({"given": final.given} if final.given else {}),
        "players": names,
        "boxes": final.boxes,
        "plies": list(map(_ply_as_json, review.steps)),
    }


def _ply_as_json(step: Step) -> dict[str, Any]:
    chance = step.before.expected_score
    return {
        "line": step.line,
        "seat": step.seat,
        "value": step.before.value,
        "best": step.before.best,
        "loss": step.loss,
        "exact": step.exact,
        "chance": chance and round(chance, 3),
        **({"better": list(step.better)} if step.exact and step.loss and step.better else {}),
    }


def forfeit_words(review: Review, names: tuple[str, ...]) -> list[str]:
    if review.forfeit is None:
        return []
    seat, sentences = review.forfeit.seat, [CAUSES[review.forfeit.cause]]
    if verdict := review.verdicts.get(review.final.ply):
        proved = verdict.proved_result
        sentences.append(STANDINGS[proved and for_seat(proved, seat)])
    return [sentence % {"name": names[seat]} for sentence in sentences]
