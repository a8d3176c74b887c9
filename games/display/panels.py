"""Places on the core's pages that features fill: `{% panels "home" %}` in a template."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

# Given the page's context, it returns markup, or "" to stay away.
Panel = Callable[[dict[str, Any]], str]

places: dict[str, list[Panel]] = defaultdict(list)


def template(name: str) -> Panel:
    """A panel that needs nothing but the page's own context."""
    return lambda context: render_to_string(name, context)


def fill(place: str, context: dict[str, Any]) -> SafeString:
    return mark_safe("".join(panel(context) for panel in places[place]))
