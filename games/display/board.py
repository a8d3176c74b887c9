"""The board as HTML. It has hundreds of elements, too many for template loops on each request.

Classes such as `r2 c3` place an element, because the content policy forbids inline styles.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.display.reader import in_order
from games.rules import Board, Position

BORDER = "border"


def board_html(
    position: Position,
    marks: Sequence[str] = ("A", "B"),
    *,
    playable: bool = False,
    automatic: Collection[int] = (),
    last: Collection[int] | None = None,
    coordinates: bool = False,
    label: str = "",
    line_classes: Mapping[int, str] | None = None,
    box_classes: Mapping[int, str] | None = None,
) -> SafeString:
    """`automatic` holds plies. `last` holds lines, by default an open round's latest turn.

    A playable board's elements have ids, so a page holds at most one.
    """
    board = position.board
    if last is None:
        last = () if position.is_over else position.last_turn
    drawers = dict.fromkeys(range(board.line_count), "")
    drawers |= {line: BORDER for line in drawers if position.drawn >> line & 1}
    drawers |= zip(position.lines, map(str, position.movers), strict=True)
    by_clock = {position.lines[ply] for ply in automatic if ply < position.ply}
    boxes = [
        box_html(board, box, owner, marks, playable, (box_classes or {}).get(box, ""))
        for box, owner in enumerate(position.owners)
    ]
    lines = [
        line_html(
            board,
            line,
            drawer,
            playable,
            " last" * (line in last)
            + " automatic" * (line in by_clock)
            + (f" {line_classes[line]}" if line_classes and line in line_classes else ""),
        )
        for line, drawer in drawers.items()
    ]
    return format_html(
        '<div{} class="board rows{} cols{}{}" role="{}" aria-label="{}" data-rows="{}"'
        ' data-cols="{}"{}>{}</div>',
        mark_safe(' id="board"' * playable),
        board.rows,
        board.cols,
        " crowded" * (len(marks) > 2) + " long-marks" * any(len(mark) > 1 for mark in marks),
        "group" if playable else "img",
        label or _("Board of %s") % size_words(board),
        board.rows,
        board.cols,
        format_html_join("", ' data-mark{}="{}"', enumerate(marks)),
        mark_safe("".join(boxes + lines) + (_coordinates(board) if coordinates else "")),
    )


@lru_cache(maxsize=4096)
def line_html(board: Board, line: int, drawer: str, playable: bool, classes: str = "") -> str:
    (row, col), _end = board.dots(line)
    way = "across" if line < board.across_count else "down"
    shared = f'class="line {way} r{row} c{col}{classes}" data-line="{line}"'
    if drawer:
        shared += f' data-drawn="{drawer}"'
    if not playable:
        return f"<span {shared}></span>"
    return (
        f'<button id="l{line}" type="button" {shared} tabindex="-1"'
        f' aria-label="{board.name(line)}"></button>'
    )


def box_html(
    board: Board,
    box: int,
    owner: int | None,
    marks: Sequence[str],
    playable: bool,
    classes: str = "",
) -> str:
    row, col = divmod(box, board.cols)
    identity = f' id="b{box}"' if playable else ""
    owned = ">" if owner is None else f' data-owner="{owner}">{escape(marks[owner])}'
    place = f"box r{row} c{col} {classes}".strip()
    return f'<span{identity} class="{place}" aria-hidden="true"{owned}</span>'


def thumbnail(position: Position) -> SafeString:
    """A small picture for lists: the lines of a round in play, or the boxes of a full board."""
    board, paths = position.board, defaultdict[str, str](str)
    for box, owner in enumerate(position.owners):
        if owner is not None:
            paths[f"tile seat{owner}"] += f"M{box % board.cols}.2 {box // board.cols}.2h.6v.6h-.6z"
    if None in position.owners:
        drawers = dict(zip(position.lines, position.movers, strict=True))
        for line in range(board.line_count):
            if position.drawn >> line & 1:
                (row, col), _end = board.dots(line)
                kind = f"strokes seat{drawers[line]}" if line in drawers else "strokes"
                paths[kind] += f"M{col} {row}{'h' if line < board.across_count else 'v'}1"
        rows, cols = range(board.rows + 1), range(board.cols + 1)
        paths["dots"] = "".join(f"M{col} {row}h0" for row in rows for col in cols)
    return format_html(
        '<svg class="thumbnail" viewBox="-.2 -.2 {}.4 {}.4" aria-hidden="true">{}</svg>',
        board.cols,
        board.rows,
        format_html_join("", '<path class="{}" d="{}"/>', paths.items()),
    )


def size(board: Board) -> str:
    return in_order(f"{board.rows}×{board.cols}")


def size_words(board: Board) -> str:
    return _("%(boxes)s boxes") % {"boxes": size(board)}


def _coordinates(board: Board) -> str:
    letters = [("letter", f"c{col}", chr(ord("a") + col)) for col in range(board.cols + 1)]
    numbers = [("number", f"r{row}", str(row + 1)) for row in range(board.rows + 1)]
    return "".join(
        f'<span class="coordinate {kind} {place}" aria-hidden="true" data-text="{text}"></span>'
        for kind, place, text in letters + numbers
    )
