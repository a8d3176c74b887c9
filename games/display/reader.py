"""Dates and figures in the reader's language, time zone and direction."""

from datetime import date, datetime, time

from django.template.defaultfilters import date as formatted
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language_bidi, pgettext_lazy

FORMS = {
    # Translators: a date, in the letters of Django's `date` filter: 5 Mar 2026.
    "day": pgettext_lazy("date format", "j M Y"),
    # Translators: a date, in the letters of Django's `date` filter: Thu 5 Mar.
    "weekday": pgettext_lazy("date format", "D j M"),
    # Translators: a time, in the letters of Django's `date` filter: 5 Mar 2026, 17:30.
    "moment": pgettext_lazy("date format", "j M Y, H:i"),
    # Translators: a time, in the letters of Django's `date` filter: Thu 5 Mar, 17:30 CET.
    "appointment": pgettext_lazy("date format", "D j M, H:i T"),
}


def when(value: date | None, form: str = "day") -> str:
    return formatted(value, str(FORMS[form]))


def deadline(moment: datetime) -> SafeString:
    """With its time, unless that is the end of the reader's own day."""
    words = when(moment, "weekday" if moment.time() >= time(23, 59) else "appointment")
    return format_html('<time datetime="{}" data-deadline>{}</time>', moment.isoformat(), words)


def in_order(figures: str) -> str:
    """Keeps "3–1" or "5×6" from being turned round in right-to-left text."""
    return f"\u2066{figures}\u2069" if get_language_bidi() else figures
