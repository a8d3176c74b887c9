"""A small face for each computer level. All are a box with a dot at each corner."""

from functools import cache

from django.utils.safestring import SafeString, mark_safe

HEAD = "M7 12h26v24H7z"
CORNERS = "M7 12h0M33 12h0M7 36h0M33 36h0"
EYES = "M15 22v1.5M25 22v1.5"
LOOKING_UP = "M16.5 20v1.5M26.5 20v1.5"
NARROW = "M12.5 23h5M22.5 23h5"
CLOSED = "M12.5 22q2.5 3 5 0M22.5 22q2.5 3 5 0"
WINK = "M15 22v1.5M22.5 23q2.5-2 5 0"
GLASSES = "M11 22a4 4 0 1 0 0-.1zM21 22a4 4 0 1 0 0-.1zM19 22h2M15 22v.1M25 22v.1"
FROWN = "M12 18l5 2M28 18l-5 2"
SMILE = "M15 29q5 4 10 0"
GRIN = "M14 28h12q-1 5-6 5t-6-5z"
SMIRK = "M16 31q6 1 9-2.5"
STRAIGHT = "M16 30.5h8"
AERIAL = "M20 12V7M18 5a2 2 0 1 0 0-.1z"
STAR = "M20 2l1.5 3.2 3.5.4-2.6 2.4.7 3.4L20 9.7l-3.1 1.7.7-3.4L15 5.6l3.5-.4z"

# The strokes of each, on a 40 by 40 grid.
FACES = {
    "beginner": (EYES, "M18 30a2 2 0 1 0 0-.1z", "M20 12q-1-5 3-6t1 3"),
    "doodler": (LOOKING_UP, "M14 30q2-3 4 0t4 0t4 0", "M11 9q3-8 5-3t-3 1t7-3t2 4t6-3"),
    "scribbler": (WINK, GRIN, "M10 12l2-6 3 5 2-8 3 8 3-7 2 7 3-5 2 6"),
    "spotter": ("M14 22v1.5M20 22a5 5 0 1 0 0-.1zM25 21.5v1M29 26l6 5M13 31q3 2 6 0", AERIAL),
    "practice": (EYES, SMILE, AERIAL),
    "learner": (LOOKING_UP, SMILE, "M9 7l11-4 11 4-11 4zM31 7v3"),
    "regular": (CLOSED, SMILE, "M10 12q0-8 10-8t10 8h8"),
    "club": (EYES, SMIRK, "M7 16.5h26M33 16.5l5-3M33 16.5l5 3"),
    "counter": (GLASSES, STRAIGHT, "M14 3v6M18 3v6M22 3v6M26 3v6M11.5 8l17-4"),
    "planner": (LOOKING_UP, STRAIGHT, "M18 9v-1.5a3.5 3.5 0 1 1 4 0V9zM12 5h1.5M26.5 5h1.5"),
    "captain": (EYES, SMIRK, "M10 12L7 5q13-4 26 0l-3 7M20 7v.1"),
    "expert": (GLASSES, SMIRK, AERIAL),
    "tactician": (EYES, FROWN, SMIRK, "M14 12l-3-7M26 12l3-7M9.5 4h3M27.5 4h3"),
    "strategist": (NARROW, SMIRK, "M20 12V2l9 3-9 3"),
    "veteran": (NARROW, "M20 28q-4 5-9 1M20 28q4 5 9 1", "M12 18.5h6M22 18.5h6", AERIAL),
    "virtuoso": (CLOSED, GRIN, "M15 8a2 2 0 1 0 0-.1zM19 8V2l7 1v5"),
    "champion": (WINK, SMIRK, STAR),
    "master": (NARROW, FROWN, STRAIGHT, "M11 12L9 3l6 4 5-5 5 5 6-4-2 9"),
}


@cache
def face(level: str) -> SafeString:
    """A decoration: put the level's name beside it."""
    strokes, tint = FACES[level], list(FACES).index(level) % 2
    return mark_safe(
        '<svg class="face" viewBox="0 0 40 40" width="40" height="40" aria-hidden="true"'
        ' fill="none" stroke="currentColor" stroke-linecap="round" stroke-linejoin="round">'
        f'<path d="{HEAD}" fill="var(--tint{tint})" stroke-width="1.5"/>'
        f'<path d="{"".join(strokes)}" stroke-width="1.5"/>'
        f'<path d="{CORNERS}" stroke-width="4"/></svg>'
    )
