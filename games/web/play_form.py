"""The options of the home page's three ways to play. Each way remembers its own."""

from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.display.wording import terms
from games.engine.levels import PLAIN_LEVELS
from games.labels import CLOCK_NAMES, LEVEL_NAMES
from games.models import Mode
from games.names import MAX_NAME, tidy_name
from games.queries.duels import suggested_level
from games.rules import Start
from games.rules.seats import MAX_SEATS
from games.services.options import Options
from games.web.clock_field import GAME_CLOCKS
from games.web.option_forms import OptionsForm

FRIEND, COMPUTER, QUICK, SHORT = "friend", "computer", "quick", "short"
# Each `mode` that can be posted, and the way that it belongs to.
WAYS = {
    Mode.PRIVATE.value: FRIEND,
    Mode.LOCAL.value: FRIEND,
    Mode.COMPUTER.value: COMPUTER,
    SHORT: COMPUTER,
    Mode.QUICK.value: QUICK,
}
SESSION_KEYS = {FRIEND: "options", COMPUTER: "computer options", QUICK: "quick options"}
# A room that is public by yesterday's choice would give a friend's seat to a stranger.
NEVER_REMEMBERED = {"listed": False}


class PlayForm(OptionsForm):
    """With no `level`, the computer plays at the one that is `suggested`."""

    mode = forms.ChoiceField(choices=[(mode, mode) for mode in WAYS], initial=Mode.PRIVATE.value)
    listed = forms.BooleanField(label=_("Public: list the room for anyone to join"), required=False)
    seat_count = forms.TypedChoiceField(
        label=_("Players"),
        choices=[(n, n) for n in range(2, MAX_SEATS + 1)],
        coerce=int,
        initial=2,
        widget=forms.RadioSelect,
    )
    computers = forms.TypedChoiceField(
        label=_("Of them, computers"),
        choices=[(n, n) for n in range(MAX_SEATS - 1)],
        coerce=int,
        initial=0,
        widget=forms.RadioSelect,
    )
    level = forms.ChoiceField(
        label=_("Level"), choices=[("", _("Suggested")), *LEVEL_NAMES.items()], required=False
    )
    name0 = forms.CharField(label=_("First player"), max_length=MAX_NAME, required=False)
    name1 = forms.CharField(label=_("Second player"), max_length=MAX_NAME, required=False)
    name2 = forms.CharField(label=_("Third player"), max_length=MAX_NAME, required=False)
    name3 = forms.CharField(label=_("Fourth player"), max_length=MAX_NAME, required=False)

    def __init__(self, data: Any, user_id: int | None = None) -> None:
        super().__init__(data)
        self._user_id, self.auto_id = user_id, f"{self.way}-%s"
        if self.way == QUICK:  # the others are accepted, and count as the standard one
            clock = self.fields["turn_seconds"].widget
            clock.choices = [(30, CLOCK_NAMES[30]), *GAME_CLOCKS.items()]

    @cached_property
    def suggested(self) -> str:
        return suggested_level(self._user_id)

    @property
    def way(self) -> str:
        return WAYS.get(self.data["mode"], FRIEND)

    def remember(self, request: HttpRequest) -> None:
        request.session[SESSION_KEYS[self.way]] = self.cleaned_data | NEVER_REMEMBERED

    def names(self) -> list[str]:
        return [self.cleaned_data[f"name{seat}"] for seat in range(MAX_SEATS)]

    def opponent(self) -> str:
        """The strongest levels know only the game for two."""
        if level := self.cleaned_data["level"]:
            return str(level)
        is_pair = self.cleaned_data["seat_count"] == 2 or self.cleaned_data["mode"] == SHORT
        return self.suggested if is_pair or self.suggested in PLAIN_LEVELS else PLAIN_LEVELS[-1]

    def computer_levels(self) -> list[str]:
        """For the last seats of a room or one device, where at least two are people's."""
        count = min(self.cleaned_data["computers"], self.cleaned_data["seat_count"] - 2)
        return [self.opponent() for _seat in range(count)]

    def quick_options(self) -> Options:
        """A standard match, but for a game clock or the quick start. Fewer queues fill sooner."""
        options = self.options()
        start = Start.QUICK if options.start == Start.QUICK else Start.STANDARD
        bank, increment = options.clock_seconds, options.clock_increment
        return Options(start=start.value, clock_seconds=bank, clock_increment=increment)

    def summary_parts(self) -> list[str]:
        if self.way == QUICK:
            size, _length, *others = terms(self.quick_options())
            return [size, *others]
        mode = Mode.COMPUTER if self.way == COMPUTER else Mode(self.cleaned_data["mode"])
        parts = self._departures(self.options().within(mode), has_clock=mode == Mode.PRIVATE)
        if mode == Mode.COMPUTER:
            name = str(LEVEL_NAMES[self.opponent()])
            if self.cleaned_data["level"] or parts != terms(Options())[:2]:
                return [name, *parts]
            return [_("%s, about your level") % name]
        if computers := len(self.computer_levels()):
            parts.append(_("Computers: %(choice)s") % {"choice": computers})
        if mode == Mode.LOCAL:
            people = self.names()[: self.cleaned_data["seat_count"] - computers]
            return [str(mode.label), *filter(None, map(tidy_name, people)), *parts]
        return parts


def remembered(request: HttpRequest, way: str) -> PlayForm:
    """As it was last sent."""
    stored = request.session.get(SESSION_KEYS[way], {}) | NEVER_REMEMBERED
    return PlayForm(stored if way == FRIEND else stored | {"mode": way}, request.user.pk)


def chosen_opponent(request: HttpRequest) -> str:
    """For a match of two that the home page's form does not start."""
    form = remembered(request, COMPUTER)
    return str(form.data["level"] or form.suggested)
