"""What `static/js/study/overlay.js` lays over a board: chains, safe lines and values."""

from typing import Any

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach.shapes import runs, safe_lines
from games.coach.solver import Survey
from games.coach.verdicts import Verdict
from games.display.reader import signed, with_sign
from games.engine.answers import LineValue
from games.features.study.display.comments import certainty
from games.rules import Position


def shapes_of(position: Position) -> dict[str, Any]:
    found, safe = runs(position.board, position.drawn), safe_lines(position.board, position.drawn)
    chains = sorted(len(run.boxes) for run in found if run.is_long and not run.is_loop)
    loops = sorted(len(run.boxes) for run in found if run.is_loop)
    counts = [ngettext("%d safe line left", "%d safe lines left", len(safe)) % len(safe)]
    if chains:
        wording = ngettext(
            "%(count)d long chain, of %(lengths)s boxes",
            "%(count)d long chains, of %(lengths)s boxes",
            len(chains),
        )
        counts.append(wording % _counted(chains))
    if loops:
        wording = ngettext(
            "%(count)d loop, of %(lengths)s boxes",
            "%(count)d loops, of %(lengths)s boxes",
            len(loops),
        )
        counts.append(wording % _counted(loops))
    return {
        "runs": [
            [run.boxes, "in-loop" if run.is_loop else "in-chain" if run.is_long else "in-short"]
            for run in found
        ],
        "safe": safe,
        "text": "" if position.is_over else " · ".join(counts),
    }


def control_words(verdict: Verdict, names: tuple[str, ...]) -> str:
    if not verdict.exact:
        return _("Who has control is not proved.")
    if verdict.control is None:
        return ""
    return _("With best play, %s has control.") % names[verdict.control]


def values_of(survey: Survey) -> list[dict[str, Any]]:
    """Best first."""
    ranked = sorted(survey.lines.items(), key=lambda item: (-item[1].value, not item[1].exact))
    return [
        {
            "line": line,
            "text": with_sign(it.value) + "?" * (not it.exact),
            "spoken": f"{signed(it.value)}, {certainty(it.exact)}",
            "kind": _kind(it, ranked[0][1], survey.verdict.exact),
        }
        for line, it in ranked
    ]


def _counted(lengths: list[int]) -> dict[str, object]:
    return {"count": len(lengths), "lengths": get_text_list(list(map(str, lengths)), _("and"))}


def _kind(value: LineValue, best: LineValue, best_is_proved: bool) -> str:
    if not value.exact:
        return "guess"
    return "best" if best_is_proved and value == best else "proved"
