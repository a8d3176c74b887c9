"""Translatable words for values that the rules and the engine know only by key."""

from django.utils.translation import gettext_lazy as _

from games.rules import Start

LEVEL_NAMES = {
    "beginner": _("Beginner"),
    "practice": _("Practice"),
    "club": _("Club"),
    "expert": _("Expert"),
    "master": _("Master"),
}
LEVEL_NOTES = {
    "beginner": _("Overlooks boxes and gives some away. A child can beat it."),
    "practice": _("Takes every box it can. Learn the double-cross on it."),
    "club": _("Knows the double-cross, but does not plan for it."),
    "expert": _("Fights for control, and slips now and then."),
    "master": _("The engine at full strength."),
}
START_NAMES = {
    Start.STANDARD.value: _("Standard: an empty board"),
    Start.SWEDISH.value: _("Swedish: the whole border is drawn"),
    Start.ICELANDIC.value: _("Icelandic: the left and bottom edges are drawn"),
}
CLOCK_NAMES = {
    10: _("10 seconds a line"),
    30: _("30 seconds a line"),
    60: _("1 minute a line"),
    120: _("2 minutes a line"),
    86_400: _("1 day a line"),
    None: _("No clock"),
}
PHRASES = {
    "hello": _("Hello!"),
    "luck": _("Good luck!"),
    "nice": _("Nice move!"),
    "oops": _("Oops!"),
    "thanks": _("Good game!"),
    "thumb": "👍",
    "think": "🤔",
    "wow": "😮",
}
