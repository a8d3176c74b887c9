"""Dates and figures in the reader's language, time zone and direction."""

from datetime import datetime, time

from django.template.defaultfilters import date as formatted
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language_bidi, pgettext
from django.utils.translation import gettext as _

# A day's own name is used for this many days, either way.
NAMED_DAYS = 6


def day_words(moment: datetime) -> str:
    """The site's one style. `static/js/dates.js` has it for pages written without the zone."""
    day, today = timezone.localdate(moment), timezone.localdate()
    ahead = (day - today).days
    if abs(ahead) <= 1:
        return (_("Yesterday"), _("Today"), _("Tomorrow"))[ahead + 1]
    if abs(ahead) <= NAMED_DAYS:
        return formatted(day, "l")
    if day.year == today.year:
        # Translators: a date, in the letters of Django's `date` filter: 5 Mar.
        return formatted(day, pgettext("date format", "j M"))
    # Translators: a date, in the letters of Django's `date` filter: 5 Mar 2026.
    return formatted(day, pgettext("date format", "j M Y"))


def when(moment: datetime, form: str = "day") -> SafeString:
    """A "moment" has its time too. So has a "deadline", unless that ends the reader's own day."""
    words, local = day_words(moment), timezone.localtime(moment)
    if form == "moment" or (form == "deadline" and local.time() < time(23, 59)):
        words = _("%(day)s, %(time)s") % {"day": words, "time": f"{local:%H:%M}"}
    return format_html(
        '<time datetime="{}" data-form="{}">{}</time>', local.isoformat(), form, words
    )


def in_order(figures: str) -> str:
    """Keeps "3–1", "+12" or "1742?" from being turned round in right-to-left text."""
    return f"\u2066{figures}\u2069" if get_language_bidi() else figures


def with_sign(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def signed(number: int) -> str:
    """For running text."""
    return in_order(with_sign(number))
