"""A board to draw on outside any match, for `static/js/study/sandbox.js`."""

from typing import Any

from django.utils.translation import gettext as _

from games.display.board import board_html
from games.display.players import Player
from games.names import marks
from games.rules import Position


def colour_names(given: tuple[str, ...] = ("", "")) -> tuple[str, str]:
    """Players with no name go by their colour."""
    return given[0] or _("Blue"), given[1] or _("Orange")


def sandbox_context(position: Position, names: tuple[str, str]) -> dict[str, Any]:
    initials = marks(*names)
    return {
        "size": position.board,
        "board": board_html(position, initials, playable=True, coordinates=True),
        "players": [
            Player(seat, names[seat], initials[seat], figure=boxes)
            for seat, boxes in enumerate(position.boxes)
        ],
        "game": {"lines": position.lines, "first": position.first, "names": names},
    }
