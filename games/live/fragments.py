"""What goes down a match's socket: elements that htmx swaps in by id."""

from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.display.board import box_html, line_html
from games.display.table import state_html
from games.labels import PHRASES
from games.rules import Board
from games.runtime.events import Event
from games.runtime.refusals import Refusal


def out_of_band(element: str, swap: str = "morph") -> str:
    """Morphing keeps focus on a button that is replaced."""
    return element.replace(" ", f' hx-swap-oob="{swap}" ', 1)


def progress(event: Event, marks: tuple[str, ...]) -> str:
    """The same for every watcher who sees these marks."""
    elements: list[str] = []
    if line := event["line"]:
        board, seat = Board(*line["size"]), line["seat"]
        classes = " last automatic" if line["automatic"] else " last"
        elements.append(line_html(board, line["number"], str(seat), True, classes))
        elements += (box_html(board, box, seat, marks, True) for box in line["closed"])
    elements.append(state_html(event["version"], event["progress"]))
    return "".join(map(out_of_band, elements))


def phrase(event: Event) -> str:
    """A watcher has a name in place of a seat."""
    seat = event["seat"]
    if seat is None:
        speaker = format_html('data-name="{}"', event["name"] or _("A watcher"))
    else:
        speaker = format_html('data-seat="{}"', seat)
    return format_html(
        '<div id="phrase" class="unseen" aria-live="polite" hx-swap-oob="morph"><p {}>{}</p></div>',
        speaker,
        PHRASES[event["phrase"]],
    )


def presence(seats: str) -> str:
    return f'<div id="presence" hx-swap-oob="true" hidden data-here="{seats}"></div>'


def notice(refusal: Refusal) -> str:
    """A fragment for the alert that every page has."""
    return format_html(
        '<div id="notice" role="alert" hx-swap-oob="morph"><p data-error="{}">{}</p></div>',
        refusal.code,
        refusal.detail,
    )
