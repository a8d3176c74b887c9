from math import ceil
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.display.wording import terms
from games.labels import CLOCK_NAMES, START_CHOICES
from games.rules.board import MAX_SIDE
from games.rules.match import MAX_ROUNDS_TO_WIN, MIN_SIDE
from games.services.options import COIN, GUEST, HOST, Options
from games.web.clock_field import NO_CLOCK, OWN_PARTS, ClockField, clock_columns

SIDES = [(side, side) for side in range(MIN_SIDE, MAX_SIDE + 1)]
POINTS = [(points, points) for points in range(1, MAX_ROUNDS_TO_WIN + 1)]
# A column of choices, for those whose words are too long for a row.
ONE_BELOW_ANOTHER = forms.RadioSelect({"class": "stacked"})


class OptionsForm(forms.Form):
    """A field that is left out takes its standard value."""

    rows = forms.TypedChoiceField(label=_("Boxes down"), choices=SIDES, coerce=int, initial=6)
    cols = forms.TypedChoiceField(label=_("Boxes across"), choices=SIDES, coerce=int, initial=6)
    rounds_to_win = forms.TypedChoiceField(
        label=_("Points to win"), choices=POINTS, coerce=int, initial=3, widget=forms.RadioSelect
    )
    turn_seconds: forms.ChoiceField = ClockField(label=_("Clock"), initial=30)
    first = forms.ChoiceField(
        label=_("Who starts"),
        choices=[(HOST, _("I do")), (GUEST, _("My opponent")), (COIN, _("Flip a coin"))],
        initial=HOST,
        widget=forms.RadioSelect,
    )
    start = forms.ChoiceField(
        label=_("Starting position"),
        choices=START_CHOICES,
        initial="standard",
        widget=ONE_BELOW_ANOTHER,
    )
    alternate = forms.BooleanField(label=_("Take turns to start rounds"), required=False)
    rated = forms.BooleanField(label=_("Rated, if both have accounts"), required=False)

    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        if data is not None:
            standard = {name: field.initial for name, field in self.base_fields.items()}
            if str(data.get("seat_count")) in ("3", "4"):
                standard["rounds_to_win"] = 1
            data = standard | {name: data[name] for name in (*standard, *OWN_PARTS) if name in data}
        super().__init__(data, label_suffix="", **kwargs)

    def options(self) -> Options:
        chosen = {
            name: self.cleaned_data[name] for name in Options().columns() if name in self.fields
        }
        clock = clock_columns(chosen.pop("turn_seconds", NO_CLOCK))
        return Options(**chosen | clock)

    def has_bad_fields(self) -> bool:
        return any(field.errors for field in self)

    def summary(self) -> str:
        """What is chosen, for the second line of the button that uses it."""
        return " · ".join(self.summary_parts()) if self.is_valid() else ""

    def summary_parts(self) -> list[str]:
        return self._departures(self.options())

    def _departures(self, options: Options, has_clock: bool = True) -> list[str]:
        size, length, clock, *others = terms(options)
        if has_clock and options.turn_seconds != Options().turn_seconds:
            others.insert(0, clock)
        if (first := self.cleaned_data.get("first", HOST)) != HOST:
            others.append(str(_("Opponent starts") if first == GUEST else _("Flip a coin")))
        return [size, length, *others]


def fields_of(options: Options) -> dict[str, Any]:
    """As a form would post them. A clock that only the API can set becomes the nearest offered."""
    if options.clock_seconds:
        clock: object = f"{ceil(options.clock_seconds / 60)}+{options.clock_increment}"
    elif seconds := options.turn_seconds:
        clock = min(filter(None, CLOCK_NAMES), key=lambda offered: abs(offered - seconds))
    else:
        clock = NO_CLOCK
    return options.columns() | {"turn_seconds": clock}
