"""The site's icons: strokes on a 24 by 24 grid."""

from functools import cache

from django.utils.html import format_html
from django.utils.safestring import SafeString

STROKES = {
    "back": "M15 5l-7 7 7 7",
    "bolt": "M13 3L5 14h6l-1 7 8-11h-6z",
    "book": "M12 7c-2-1.5-5-2-8.5-2v13c3.5 0 6.5.5 8.5 2 2-1.5 5-2 8.5-2V5C17 5 14 5.5 12 7v13",
    "clock": "M12 3.5a8.5 8.5 0 1 0 .01 0zM12 7.5V12l3 2",
    "close": "M6 6l12 12M18 6L6 18",
    "computer": "M5 9h14v10H5zM12 9V5M9.5 13v.5M14.5 13v.5M10 16.2h4",
    "dots": "M5 5h.01M12 5h.01M19 5h.01M5 12h.01M5 19h.01M12 19h.01M19 19h.01M12 5v7h7",
    "globe": "M12 3.5a8.5 8.5 0 1 0 .01 0zM3.5 12h17M12 3.5c-5 5-5 12 0 17 5-5 5-12 0-17",
    "more": "M5 12a.5.5 0 1 0 0 .01zM11.5 12a.5.5 0 1 0 0 .01zM18 12a.5.5 0 1 0 0 .01z",
    "options": "M4 8h16M4 16h16M15 5.5v5M9 13.5v5",
    "people": "M9 5a3 3 0 1 0 .01 0zM3 20c0-8 12-8 12 0M16 5c3 1 3 5 0 6M18 14.5q3 1.5 3 5.5",
    "plus": "M12 5v14M5 12h14",
    "print": "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
    "search": "M11 4a7 7 0 1 0 .01 0zM16 16l4.5 4.5",
    "trophy": "M8 4h8v6a4 4 0 0 1-8 0zM8 6H4q0 5 4 5M16 6h4q0 5-4 5M12 14v6M8.5 20h7",
}


@cache
def icon(name: str) -> SafeString:
    svg = '<svg class="icon {}" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>'
    return format_html(svg, f"icon-{name}", STROKES[name])
