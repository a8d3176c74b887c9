from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine.levels import DEFAULT_LEVEL
from games.labels import LEVEL_NAMES, START_NAMES
from games.names import MAX_NAME
from games.rules import Start
from games.rules.board import MAX_SIDE
from games.rules.match import MAX_ROUNDS_TO_WIN, MIN_SIDE
from games.rules.seats import MAX_SEATS
from games.services.options import COIN, GUEST, HOST, Options
from games.web.clock_field import NO_CLOCK, OWN_PARTS, ClockField, clock_columns

SIDES = [(side, side) for side in range(MIN_SIDE, MAX_SIDE + 1)]
# How a choice that is not standard reads in the closed disclosure, where its own words will not do.
SUMMARIES = {
    "first": _("Who starts: %(choice)s"),
    "start": _("%(choice)s start"),
    "alternate": _("Starts alternate"),
    "seat_count": _("%(choice)s players"),
    "computers": _("Computers: %(choice)s"),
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
    turn_seconds: forms.ChoiceField = ClockField(label=_("Clock"), initial=30)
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
            if data.get("seat_count") in ("3", "4"):
                standard["rounds_to_win"] = 1
            data = standard | {name: data[name] for name in (*standard, *OWN_PARTS) if name in data}
        super().__init__(data, label_suffix="", **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs["data-standard"] = "" if field.initial is None else field.initial
            if name in SUMMARIES:
                field.widget.attrs["data-summary"] = SUMMARIES[name]

    def options(self) -> Options:
        chosen = {
            name: self.cleaned_data[name] for name in Options().columns() if name in self.fields
        }
        clock = clock_columns(chosen.pop("turn_seconds", NO_CLOCK))
        return Options(**chosen | clock)


class PlayForm(OptionsForm):
    listed = forms.BooleanField(label=_("Public: list the room for anyone to join"), required=False)
    seat_count = forms.TypedChoiceField(
        label=_("Players"), choices=[(n, n) for n in range(2, MAX_SEATS + 1)], coerce=int, initial=2
    )
    computers = forms.TypedChoiceField(
        label=_("Of them, computers"),
        choices=[(n, n) for n in range(MAX_SEATS - 1)],
        coerce=int,
        initial=0,
    )
    level = forms.ChoiceField(choices=LEVEL_NAMES, initial=DEFAULT_LEVEL)
    name0 = forms.CharField(label=_("First player"), max_length=MAX_NAME, required=False)
    name1 = forms.CharField(label=_("Second player"), max_length=MAX_NAME, required=False)
    name2 = forms.CharField(label=_("Third player"), max_length=MAX_NAME, required=False)
    name3 = forms.CharField(label=_("Fourth player"), max_length=MAX_NAME, required=False)

    def names(self) -> list[str]:
        return [self.cleaned_data[f"name{seat}"] for seat in range(MAX_SEATS)]

    def computer_levels(self) -> list[str]:
        """For the last seats of a room or one device, where at least two are people's."""
        chosen = self.cleaned_data
        return [chosen["level"]] * min(chosen["computers"], chosen["seat_count"] - 2)

    def quick_options(self) -> Options:
        """A standard match, but for a game clock or the quick start. Fewer queues fill sooner."""
        options = self.options()
        start = Start.QUICK if options.start == Start.QUICK else Start.STANDARD
        bank, increment = options.clock_seconds, options.clock_increment
        return Options(start=start.value, clock_seconds=bank, clock_increment=increment)
