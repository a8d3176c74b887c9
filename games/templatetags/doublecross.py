"""Tags and filters that every template has."""

from typing import Any

import segno
from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.display import board, dates, panels, wording
from games.labels import START_NAMES
from games.models import User
from games.runtime.addresses import is_loopback

register = template.Library()

register.filter("is_loopback", is_loopback)
register.filter("thumbnail", board.thumbnail)
register.filter("size_words", board.size_words)
register.filter("clock_words", wording.clock_words)
register.filter("time_control", wording.time_control)
register.filter("when", dates.when, expects_localtime=True)
register.filter("deadline", dates.deadline, expects_localtime=True)
register.filter("score", wording.score)
register.filter("round_result", wording.round_result)
register.filter("start_words", lambda start: START_NAMES[start])


@register.filter
def qr_code(address: str) -> SafeString:
    svg = segno.make(address, micro=False).svg_inline(omitsize=True, border=3, light="#fff")
    label = _("QR code of the link")
    return format_html('<div class="qr" role="img" aria-label="{}">{}</div>', label, mark_safe(svg))


@register.filter
def spaced_code(code: str) -> str:
    middle = len(code) // 2
    return f"{code[:middle]} {code[middle:]}".upper()


@register.filter
def rating(user: User) -> str:
    """A provisional rating ends in a question mark."""
    return f"{user.rating:.0f}{'?' * user.glicko.is_provisional}"


@register.simple_tag
def site_name() -> str:
    return settings.SITE_NAME


@register.simple_tag
def who(user: User | None, fallback: str = "") -> SafeString:
    """A name, linked to its profile if that is public. `<bdi>` keeps its direction to itself."""
    name = format_html("<bdi>{}</bdi>", user.name if user else fallback)
    if user is None or not user.is_public:
        return name
    badge = format_html(' <span class="badge">{}</span>', _("Bot")) if user.is_bot else ""
    return format_html('<a href="{}">{}</a>{}', user.get_absolute_url(), name, badge)


@register.simple_tag(takes_context=True, name="panels")
def panels_at(context: Any, place: str) -> SafeString:
    return panels.fill(place, context.flatten())
