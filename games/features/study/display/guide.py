"""The diagrams of `templates/study/guide.html`."""

from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.coach import diagrams
from games.coach.shapes import runs, safe_lines
from games.display.board import board_html
from games.rules import Position


def guide_diagrams() -> dict[str, SafeString]:
    safe = safe_lines(diagrams.SAFE_LINES.board, diagrams.SAFE_LINES.drawn)
    shaded = {
        box: "in-loop" if run.is_loop else "in-chain"
        for run in runs(diagrams.RUNS.board, diagrams.RUNS.drawn)
        for box in run.boxes
    }
    return {
        "third_side": _figure(diagrams.THIRD_SIDE, _("Orange gives a box its third side.")),
        "fourth_side": _figure(
            diagrams.FOURTH_SIDE, _("Blue closes it, and has to draw once more.")
        ),
        "safe_lines": _figure(
            diagrams.SAFE_LINES,
            _("The dashed lines are safe. Any other gives a box away."),
            last=(),
            line_classes=dict.fromkeys(safe, "suggested"),
        ),
        "runs": _figure(
            diagrams.RUNS,
            _("A loop of four, dotted, beside chains of five and three."),
            last=(),
            box_classes=shaded,
        ),
        "offered": _figure(
            diagrams.OFFERED, _("Orange opens a chain of three. A chain of six is waiting.")
        ),
        "greedy": _figure(
            diagrams.GREEDY,
            _("If Blue takes all three, Blue opens the six and loses 3–6."),
            last=(),
        ),
        "declined": _figure(
            diagrams.DECLINED, _("Instead Blue takes one box, and closes off the other two.")
        ),
        "rewarded": _figure(
            diagrams.REWARDED,
            _("Orange takes the pair and must open the six. Blue wins 7–2."),
            last=(),
        ),
    }


def _figure(position: Position, caption: str, **options: Any) -> SafeString:
    board = board_html(position, (_("Blue")[0], _("Orange")[0]), label=caption, **options)
    return format_html(
        '<figure>{}<figcaption aria-hidden="true">{}</figcaption></figure>', board, caption
    )
