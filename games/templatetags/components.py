"""The parts that every page is built from. `static/css/components.css` styles them."""

import secrets
from collections.abc import Collection, Iterable
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.display import entries
from games.display.faces import face
from games.display.icons import icon
from games.models import User
from games.names import marks
from games.queries.history import Entry
from games.rules.seats import MAX_SEATS
from games.web.choices import Choice

register = template.Library()

register.simple_tag(icon)
register.filter("face", face)


@register.simple_block_tag
def dialog(content: str, name: str, title: str, kind: str = "", is_open: object = False) -> str:
    """A sheet, which a button opens with `data-opens`."""
    context = {"content": content, "name": name, "title": title, "kind": kind, "is_open": is_open}
    return render_to_string("parts/dialog.html", context)


@register.simple_tag
def opener(name: str, icon_name: str, label: str) -> SafeString:
    """An icon that opens a sheet."""
    html = '<button type="button" class="plain" data-opens="{}" aria-label="{}">{}</button>'
    return format_html(html, name, label, icon(icon_name))


@register.simple_tag
def mark(user: User, online: Collection[int] = (), name: str = "") -> SafeString:
    """A person's initial, in a colour that is always theirs. `online` holds users' ids."""
    dot = format_html('<i class="here" role="img" aria-label="{}"></i>', _("online"))
    return format_html(
        '<span class="mark seat{}"><span aria-hidden="true" translate="no">{}</span>{}</span>',
        user.pk % MAX_SEATS,
        marks(name or user.name, "")[0][0],
        dot if user.pk in online else "",
    )


@register.simple_tag
def names(words: Iterable[str]) -> SafeString:
    """As in "Cy, Dee and Bo", with each name keeping its direction to itself."""
    *firsts, last = [format_html("<bdi>{}</bdi>", word) for word in words]
    if not firsts:
        return last
    joined = SafeString(pgettext("between names", ", ").join(firsts))
    return format_html(_("{names} and {last}"), names=joined, last=last)


@register.inclusion_tag("parts/tabs.html")
def tabs(choices: list[Choice], label: str, kind: str = "segments") -> dict[str, Any]:
    """Links, of which one is the page on show. `kind` may also be "words" or "chips"."""
    return {"choices": choices, "label": label, "kind": kind}


@register.inclusion_tag("parts/entry.html")
def entry(it: Entry, is_own: bool = True) -> dict[str, Any]:
    """A match in a list. `is_own` says whether the reader sits in its seat."""
    return {
        "entry": it,
        "match": it.state.match,
        "row": entries.row(it),
        "time_left": entries.time_left(it),
        "is_turn": is_own and it.waits_on_owner,
    }


@register.simple_tag
def once() -> SafeString:
    """In a form that makes something, it lets the server know a second press."""
    return format_html('<input type="hidden" name="once" value="{}">', secrets.token_hex(8))
