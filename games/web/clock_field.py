"""One form field for both kinds of clock: seconds for each line, or minutes + increment."""

import re
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from games.labels import CLOCK_NAMES
from games.rules.clock import MAX_BANK_SECONDS, MAX_INCREMENT_SECONDS

NO_CLOCK = "none"
OWN = "own"
OWN_PARTS = ("clock_minutes", "clock_increment")
MAX_MINUTES = MAX_BANK_SECONDS // 60
GAME_CLOCKS = {
    "1+1": _("Game clock 1+1: a minute, and 1 s a turn"),
    "3+2": _("Game clock 3+2: 3 minutes, and 2 s a turn"),
    "10+5": _("Game clock 10+5: 10 minutes, and 5 s a turn"),
    OWN: _("Game clock: your own"),
}
_GAME_CLOCK = re.compile(r"([0-9]{1,3})\+([0-9]{1,3})")


class ClockSelect(forms.Select):
    """The list, and two numbers that show while "your own" is chosen."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        if data.get(name) != OWN:
            return data.get(name)
        minutes, increment = (data.get(part, "") for part in OWN_PARTS)
        return f"{minutes}+{increment or 0}"

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        is_own = "+" in str(value) and value not in GAME_CLOCKS
        minutes, _plus, increment = (value if is_own else "5+3").partition("+")
        context = {
            "select": super().render(name, OWN if is_own else value, attrs, renderer),
            "minutes": minutes,
            "increment": increment,
            "max_minutes": MAX_MINUTES,
            "max_increment": MAX_INCREMENT_SECONDS,
        }
        return render_to_string("parts/clock_field.html", context)


class ClockField(forms.ChoiceField):
    widget = ClockSelect

    def __init__(self, **kwargs: Any) -> None:
        for_a_line = [(seconds or NO_CLOCK, name) for seconds, name in CLOCK_NAMES.items()]
        super().__init__(choices=[*for_a_line, *GAME_CLOCKS.items()], **kwargs)

    def validate(self, value: Any) -> None:
        if "+" not in value:
            super().validate(value)
            return
        found = _GAME_CLOCK.fullmatch(value)
        minutes, increment = map(int, found.groups()) if found else (0, 0)
        if not (1 <= minutes <= MAX_MINUTES and increment <= MAX_INCREMENT_SECONDS):
            limits = {"minutes": MAX_MINUTES, "seconds": MAX_INCREMENT_SECONDS}
            wording = _("Choose 1 to %(minutes)d minutes, and 0 to %(seconds)d seconds a turn.")
            raise forms.ValidationError(wording % limits)


def clock_columns(chosen: str) -> dict[str, Any]:
    """A valid choice, as arguments of `Options`."""
    if found := _GAME_CLOCK.fullmatch(chosen):
        return {"clock_seconds": int(found[1]) * 60, "clock_increment": int(found[2])}
    return {"turn_seconds": None if chosen == NO_CLOCK else int(chosen)}
