from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.features.groups.models import MAX_TITLE
from games.features.tournaments import limits
from games.features.tournaments.formats import PLANNED
from games.features.tournaments.services import hosting
from games.labels import CLOCK_NAMES
from games.web.option_forms import NO_CLOCK, POINTS, SIDES, OptionsForm

DURATIONS = (5, 10, 15, 20, 30, 45, 60, 90, 120, 180)
IN_MINUTES = ngettext_lazy("%d minute", "%d minutes")
PAUSES = {
    0: _("None"),
    15: _("15 seconds"),
    60: _("1 minute"),
    300: _("5 minutes"),
    3600: _("1 hour"),
    86_400: _("1 day"),
}


class SizedForm(OptionsForm):
    """5×5 is standard here: it is quicker, and cannot be tied. It has only the fields `SHOWN`."""

    SHOWN: tuple[str, ...] = ()

    rows = forms.TypedChoiceField(label=_("Boxes down"), choices=SIDES, coerce=int, initial=5)
    cols = forms.TypedChoiceField(label=_("Boxes across"), choices=SIDES, coerce=int, initial=5)

    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields = {name: self.fields[name] for name in self.SHOWN if name in self.fields}


class StartForm(SizedForm):
    SHOWN = ("rows", "cols", "turn_seconds", "minutes")

    turn_seconds = forms.ChoiceField(
        label=_("Clock"),
        choices=[(seconds, CLOCK_NAMES[seconds]) for seconds in (10, 30, 60, 120)],
        initial=30,
    )
    minutes = forms.TypedChoiceField(
        label=_("Duration"),
        choices=lambda: [(minutes, IN_MINUTES % minutes) for minutes in DURATIONS],
        coerce=int,
        initial=30,
    )


class TournamentForm(SizedForm):
    MAIN = ("title", "format", "rounds", "cycles", "starts_at", "listed")
    SHOWN: tuple[str, ...] = (
        *MAIN,
        "rows",
        "cols",
        "turn_seconds",
        "rounds_to_win",
        "start",
        "pause_seconds",
        "alternate",
        "rated",
    )

    FORMATS = tuple(PLANNED.values())

    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE, required=False)
    format = forms.ChoiceField(
        label=_("Format"),
        choices={key: it.name for key, it in PLANNED.items()},
        initial="swiss",
        widget=forms.RadioSelect,
    )
    rounds = forms.IntegerField(
        label=_("Rounds"),
        min_value=1,
        max_value=limits.MAX_ROUNDS,
        initial=limits.USUAL_ROUNDS,
    )
    cycles = forms.TypedChoiceField(
        label=_("Each pair meets"),
        choices={1: _("Once"), 2: _("Twice")},
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )
    starts_at = forms.DateTimeField(
        label=_("Start by itself at"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )
    listed = forms.BooleanField(label=_("Public: list it for anyone to join"), required=False)
    pause_seconds = forms.TypedChoiceField(
        label=_("Pause between rounds"), choices=PAUSES, coerce=int, initial=15
    )
    rounds_to_win = forms.TypedChoiceField(
        label=_("Points to win"), choices=POINTS, coerce=int, initial=1, widget=forms.RadioSelect
    )

    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        clock: Any = self.fields["turn_seconds"]
        clock.choices = [choice for choice in clock.choices if choice[0] != NO_CLOCK]
        if start := self.fields.get("starts_at"):
            hint = _("Time zone: %(zone)s. Leave it empty to start when you say.")
            start.help_text = hint % {"zone": timezone.get_current_timezone_name()}

    def others(self) -> list[forms.BoundField]:
        """Those that have no place of their own on the page."""
        return [it for it in self if it.name not in (*self.MAIN, "rows", "cols", "turn_seconds")]

    def has_bad_options(self) -> bool:
        return any(field.errors for field in self if field.name not in self.MAIN)

    def plan(self) -> hosting.Plan:
        """Raises `Malformed`."""
        names = ("format", "rounds", "cycles", "pause_seconds", "starts_at")
        chosen = {name: self.cleaned_data[name] for name in names if name in self.fields}
        return hosting.Plan(options=self.options(), **chosen)
