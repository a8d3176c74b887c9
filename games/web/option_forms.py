from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine.levels import DEFAULT_LEVEL
from games.labels import CLOCK_NAMES, LEVEL_NAMES, START_NAMES
from games.names import MAX_NAME
from games.rules.board import MAX_SIDE
from games.rules.match import MAX_ROUNDS_TO_WIN, MIN_SIDE
from games.services.options import COIN, GUEST, HOST, Options

NO_CLOCK = "none"
SIDES = [(side, side) for side in range(MIN_SIDE, MAX_SIDE + 1)]
# How a choice that is not standard reads in the closed disclosure, where its own words will not do.
SUMMARIES = {
    "first": _("Who starts: %(choice)s"),
    "start": _("%(choice)s start"),
    "alternate": _("Starts alternate"),
    "rated": _("Rated"),
    "listed": _("Public"),
}


class OptionsForm(forms.Form):
    """A field that is left out takes its standard value."""

    rows = forms.TypedChoiceField(label=_("Boxes down"), choices=SIDES, coerce=int, initial=6)
    cols = forms.TypedChoiceField(label=_("Boxes across"), choices=SIDES, coerce=int, initial=6)
    rounds_to_win = forms.TypedChoiceField(
        label=_("Points to win"),
        choices=[(points, points) for points in range(1, MAX_ROUNDS_TO_WIN + 1)],
        coerce=int,
        initial=3,
    )
    turn_seconds = forms.ChoiceField(
        label=_("Clock"),
        choices=[(seconds or NO_CLOCK, name) for seconds, name in CLOCK_NAMES.items()],
        initial=30,
    )
    first = forms.ChoiceField(
        label=_("Who starts"),
        choices=[(HOST, _("I do")), (GUEST, _("My opponent")), (COIN, _("Flip a coin"))],
        initial=HOST,
    )
    start = forms.ChoiceField(label=_("Starting position"), choices=START_NAMES, initial="standard")
    alternate = forms.BooleanField(label=_("Take turns to start rounds"), required=False)
    rated = forms.BooleanField(label=_("Rated, if both have accounts"), required=False)

    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        if data is not None:
            standard = {name: field.initial for name, field in self.base_fields.items()}
            data = standard | {name: data[name] for name in self.base_fields if name in data}
        super().__init__(data, label_suffix="", **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs["data-standard"] = field.initial or ""
            if name in SUMMARIES:
                field.widget.attrs["data-summary"] = SUMMARIES[name]

    def options(self) -> Options:
        chosen = {
            name: self.cleaned_data[name] for name in Options().columns() if name in self.fields
        }
        seconds = self.cleaned_data.get("turn_seconds", NO_CLOCK)
        chosen["turn_seconds"] = None if seconds == NO_CLOCK else int(seconds)
        return Options(**chosen)


class PlayForm(OptionsForm):
    listed = forms.BooleanField(label=_("Public: list the room for anyone to join"), required=False)
    level = forms.ChoiceField(choices=LEVEL_NAMES, initial=DEFAULT_LEVEL)
    name0 = forms.CharField(label=_("First player"), max_length=MAX_NAME, required=False)
    name1 = forms.CharField(label=_("Second player"), max_length=MAX_NAME, required=False)
