"""What `templates/study/findings.html` shows of a stored review, to one viewer."""

import html
import json
from functools import lru_cache
from typing import Any

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from games.coach.review import Forfeit, Review
from games.coach.verdicts import Verdict
from games.features.study import queries
from games.features.study.display import review as words
from games.features.study.display.explanations import KINDS
from games.features.study.display.graph import graph_of
from games.features.study.display.review import forfeit_words
from games.features.study.models import review_topic
from games.models import Round
from games.queries.state import MatchState
from games.queries.takeovers import drawers
from games.rules import Position

COSTLIEST = 3


def findings_of(state: MatchState, round_: Round, user_id: int | None) -> dict[str, Any]:
    stored, final = queries.stored_review(round_), round_.position
    progress = stored.progress if stored else None
    verdicts = progress.verdicts if progress else ()
    review = Review(final, verdicts, queries.forfeit_of(round_))
    own, since = queries.own_seat(state, user_id), state.match.taken_over_at or 0
    names, focus = drawers(state, round_), review.focus(own, since)
    has_failed, is_running = bool(stored and stored.has_failed), bool(stored and stored.is_running)
    is_finished = bool(progress and progress.is_finished(final))
    summary = forfeit_words(review, state.names)
    if review.is_complete:
        summary = [words.summary(review, state.names, names), words.reach(review)]
    return {
        "match": state.match,
        "round": round_,
        "names": state.names,
        "review": review,
        "has_failed": has_failed,
        "is_requested": is_finished or is_running or has_failed,
        "topic": review_topic(round_.pk),
        "is_awaited": is_running or not (is_finished or has_failed),
        "graph": graph_of(review),
        "frames": _frames(final, verdicts, review.forfeit, state.names, get_language()),
        "summary": " ".join(summary),
        "own_seat": own,
        "costliest": [
            (step, names[step.ply], final.board.name(step.line), step.kind and KINDS[step.kind])
            for step in review.costliest(own, since)[:COSTLIEST]
        ],
        "mistakes": [(step, names[step.ply]) for step in review.mistakes],
        "turning_ply": review.turning_point.ply + 1 if review.turning_point else 0,
        "focus_ply": focus.ply + 1 if focus else 0,
    }


@lru_cache(maxsize=8)
def _frames(
    final: Position,
    verdicts: tuple[Verdict, ...],
    forfeit: Forfeit | None,
    names: tuple[str, ...],
    _language: str | None,
) -> SafeString:
    """Most of a long review's cost. It is an element's content, where quotes need no escaping."""
    frames = words.frames_of(Review(final, verdicts, forfeit), names)
    said = {
        ply: {part: it for part, it in frame.items() if it not in ("", None, ())}
        for ply, frame in frames.items()
    }
    text = json.dumps(said, ensure_ascii=False, separators=(",", ":"))
    return mark_safe(html.escape(text, quote=False))
