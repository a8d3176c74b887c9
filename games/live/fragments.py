"""What goes down a match's socket: elements that htmx swaps in by id."""

from django.utils.html import format_html

from games.display.board import box_html, line_html
from games.display.table import progress_html
from games.events import Event
from games.labels import PHRASES
from games.rules import Board


def out_of_band(element: str, swap: str = "morph") -> str:
    """Morphing keeps focus on a button that is replaced."""
    return element.replace(" ", f' hx-swap-oob="{swap}" ', 1)


def line(event: Event, marks: tuple[str, str]) -> str:
    """The same for every watcher."""
    board, seat = Board(*event["size"]), event["seat"]
    classes = " last automatic" if event["automatic"] else " last"
    elements = [
        line_html(board, event["line"], str(seat), True, classes),
        *(box_html(board, box, seat, marks, True) for box in event["closed"]),
        progress_html(
            event["version"],
            event["round"],
            event["ply"],
            event["turn"],
            event["turn"] == seat,
            event["deadline"],
            event["allowed"],
        ),
    ]
    return "".join(map(out_of_band, elements))


def phrase(event: Event) -> str:
    return format_html(
        '<div id="phrase" aria-live="polite" hx-swap-oob="morph">'
        '<p class="seat{0}" data-seat="{0}">{1}</p></div>',
        event["seat"],
        PHRASES[event["phrase"]],
    )


def presence(seats: str) -> str:
    return f'<div id="presence" hx-swap-oob="true" hidden data-here="{seats}"></div>'
