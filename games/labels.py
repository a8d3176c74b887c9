"""Translatable words for values that the rules and the engine know only by key."""

from django.utils.translation import gettext_lazy as _

from games.rules import Start

LEVEL_NAMES = {
    "beginner": _("Beginner"),
    "doodler": _("Doodler"),
    "scribbler": _("Scribbler"),
    "spotter": _("Spotter"),
    "practice": _("Practice"),
    "learner": _("Learner"),
    "regular": _("Regular"),
    "club": _("Club"),
    "counter": _("Counter"),
    "planner": _("Planner"),
    "captain": _("Captain"),
    "expert": _("Expert"),
    "tactician": _("Tactician"),
    "strategist": _("Strategist"),
    "veteran": _("Veteran"),
    "virtuoso": _("Virtuoso"),
    "champion": _("Champion"),
    "master": _("Master"),
}
LEVEL_NOTES = {
    "beginner": _("Overlooks boxes and gives some away. A child can beat it."),
    "doodler": _("Draws in a hurry, misses a box now and then, and guesses at chains."),
    "scribbler": _("Sees most boxes, but often opens the longer chain by mistake."),
    "spotter": _("Hardly ever misses a box, but miscounts chains of about the same length."),
    "practice": _("Takes every box it can. Learn the double-cross on it."),
    "learner": _("Has just learnt the double-cross, and often forgets it."),
    "regular": _("Double-crosses in chains, but forgets that loops allow it too."),
    "club": _("Knows the double-cross, but does not plan for it."),
    "counter": _("Works out the last chains exactly, once the safe lines are gone."),
    "planner": _("Finds the right order for the small gifts."),
    "captain": _("Sees the ending just as the safe lines run out."),
    "expert": _("Fights for control, and slips now and then."),
    "tactician": _("Gives up a box to take control with the last safe lines."),
    "strategist": _("Has a feel for control a little before it can count it."),
    "veteran": _("Steers the middle game by instinct, and does not check."),
    "virtuoso": _("Sacrifices early, and is usually right."),
    "champion": _("Shapes the chains from the first half of the round."),
    "master": _("The engine at full strength."),
}
START_NAMES = {
    Start.STANDARD.value: _("Standard start"),
    Start.QUICK.value: _("Quick start"),
    Start.SWEDISH.value: _("Swedish start"),
    Start.ICELANDIC.value: _("Icelandic start"),
}
START_CHOICES = {
    Start.STANDARD.value: _("Standard: an empty board"),
    Start.QUICK.value: _("Quick: a third of the lines are drawn"),
    Start.SWEDISH.value: _("Swedish: the whole border is drawn"),
    Start.ICELANDIC.value: _("Icelandic: the left and bottom edges are drawn"),
}
CLOCK_NAMES = {
    10: _("10 seconds a line"),
    30: _("30 seconds a line"),
    60: _("1 minute a line"),
    120: _("2 minutes a line"),
    86_400: _("1 day a line"),
    259_200: _("3 days a line"),
    604_800: _("7 days a line"),
    None: _("No clock"),
}
SEAT_COLOURS = (_("Blue"), _("Orange"), _("Green"), _("Purple"))
COMPUTER_NAMES = (
    # Translators: short names for computers that share a table, each with another initial.
    _("Dot"),
    _("Nib"),
    _("Inky"),
    _("Quill"),
)
PLACES = (_("1st"), _("2nd"), _("3rd"), _("4th"))
PHRASES = {
    "hello": _("Hello!"),
    "luck": _("Good luck!"),
    "nice": _("Nice!"),
    "oops": _("Oops!"),
    "laugh": _("Ha!"),
    "thanks": _("Good game!"),
    "thumb": "👍",
    "think": "🤔",
    "wow": "😮",
}
# These are beside the board. The others are one press further.
FIRST_PHRASES = ("hello", "nice", "oops", "laugh")
LAST_PHRASES = ("thanks", "nice", "oops", "laugh")
