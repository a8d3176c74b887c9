"""Tags and filters that every template has."""

import math
from urllib.parse import urlencode

import segno
from django import template
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.display import board, reader, wording
from games.live.page_socket import ticket
from games.models import Match, User
from games.runtime.addresses import is_loopback
from games.web.visitors import shareable_url

register = template.Library()

register.filter("is_loopback", is_loopback)
register.filter("thumbnail", board.thumbnail)
register.filter("size_words", board.size_words)
register.filter("size", board.size)
register.filter("when", reader.when)
register.filter("signed", reader.signed)
register.filter("in_order", reader.in_order)
register.filter("score", wording.score)
register.filter("rating", wording.rating)
register.filter("terms", wording.terms)


@register.filter
def qr_code(address: str) -> SafeString:
    svg = segno.make(address, micro=False).svg_inline(omitsize=True, border=3, light="#fff")
    label = _("QR code of the link")
    return format_html('<div class="qr" role="img" aria-label="{}">{}</div>', label, mark_safe(svg))


@register.filter
def spaced_code(code: str) -> str:
    middle = len(code) // 2
    return f"{code[:middle]} {code[middle:]}".upper()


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


@register.simple_tag
def follows(topics: str | list[str], rest: float = 1, fresh_for: float | None = None) -> SafeString:
    """Attributes for an element with an id, whose htmx request is sent when these topics have news.

    It is sent at most once in `rest` seconds, and also when `fresh_for` seconds have passed.
    """
    signed = ticket(topics) if isinstance(topics, str) else ticket(*topics)
    timer = format_html(' data-fresh-for="{}"', math.ceil(fresh_for)) if fresh_for else ""
    return format_html('hx-trigger="news" data-follows="{}" data-rest="{}"{}', signed, rest, timer)


@register.simple_tag
def preview_url(request: HttpRequest, match: Match) -> str:
    """The version is in the address because chat apps keep a picture for as long as they like."""
    position = {name: request.GET[name][:4] for name in ("round", "ply") if name in request.GET}
    address = reverse("preview", args=[match.code], query=position | {"v": match.version})
    return shareable_url(request, address)


@register.simple_tag(takes_context=True)
def way_back(context: template.RequestContext) -> str:
    """An address that shows this page again. A form's own may take only a POST."""
    request, onward = context.request, context.get("next")
    if page := context.get("page_address"):
        return str(page)
    return f"{request.path}?{urlencode({'next': onward})}" if onward else request.get_full_path()


@register.filter
def is_under(path: str | None, first_parts: str) -> bool:
    """The page for a server's error has no request, and so no path."""
    return (path or "").removeprefix("/").partition("/")[0] in first_parts.split()
