import re
from collections.abc import Collection
from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.contrib.auth.forms import SetPasswordForm, UsernameField
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.coach.lessons import LESSONS
from games.coach.puzzles import Difficulty, Puzzle, all_puzzles
from games.features.classes.limits import MAX_TASKS
from games.features.classes.models import TaskKind
from games.features.groups.models import MAX_TITLE
from games.features.study.display.exercises import DIFFICULTIES, THEMES
from games.features.tournaments.forms import TournamentForm
from games.labels import LEVEL_NAMES
from games.models import User
from games.names import MAX_NAME
from games.runtime.refusals import Malformed

RUN = re.compile(r"(\d{1,6})(?:[-–](\d{1,6}))?")
FURTHEST_DUE = timedelta(days=400)


class PuzzlesForm(forms.Form):
    """Puzzles by number, by theme, or both."""

    numbers = forms.CharField(
        label=_("Puzzles by number"),
        help_text=_("Such as 12, 40-45"),
        max_length=400,
        required=False,
    )
    count = forms.IntegerField(
        label=_("How many by theme"), min_value=0, max_value=MAX_TASKS, required=False
    )
    theme = forms.ChoiceField(
        label=_("Theme"),
        choices=[("", _("A bit of everything")), *((key, it[0]) for key, it in THEMES.items())],
        required=False,
    )
    difficulty = forms.ChoiceField(
        label=_("Difficulty"),
        choices=DIFFICULTIES,
        required=False,
        initial=Difficulty.EASY,
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, label_suffix="", **kwargs)

    def clean_numbers(self) -> list[int]:
        numbers: list[int] = []
        typed = re.sub(r"\s*([-–])\s*", r"\1", self.cleaned_data["numbers"])
        for piece in filter(None, re.split(r"[\s,;#]+", typed)):
            run = RUN.fullmatch(piece)
            low, high = sorted(map(int, (run[1], run[2] or run[1]))) if run else (0, 0)
            if not 1 <= low <= high <= len(all_puzzles()):
                said = {"typed": piece, "most": len(all_puzzles())}
                raise forms.ValidationError(
                    _("“%(typed)s” is not a number from 1 to %(most)d.") % said
                )
            numbers += range(low, high + 1)
        return numbers

    def puzzles(self, used: Collection[str] = ()) -> list[Puzzle]:
        """Those by theme are the first whose keys are not `used`, while there are any."""
        chosen = self.cleaned_data
        named = {number: all_puzzles()[number - 1] for number in chosen["numbers"]}
        fitting = [
            puzzle
            for puzzle in all_puzzles()
            if chosen["theme"] in ("", puzzle.theme)
            and chosen["difficulty"] in ("", puzzle.difficulty)
            and puzzle.number not in named
        ]
        count = chosen["count"] if chosen["count"] is not None else 5 * bool(chosen["theme"])
        if count > len(fitting):
            raise Malformed(_("Puzzles of that kind: only %(count)d.") % {"count": len(fitting)})
        fitting.sort(key=lambda puzzle: puzzle.key in used)
        return [*named.values(), *fitting[:count]]


class DueForm(forms.Form):
    due = forms.DateField(
        label=_("Due by the end of"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )

    def clean_due(self) -> datetime:
        """The day ends where the teacher is."""
        day: date = self.cleaned_data["due"]
        if abs(day - timezone.localdate()) > FURTHEST_DUE:
            raise forms.ValidationError(_("Choose a date within a year."))
        return timezone.make_aware(datetime.combine(day, time(23, 59, 59)))


class HomeworkForm(PuzzlesForm, DueForm):
    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE)
    lessons = forms.MultipleChoiceField(
        label=_("Lessons"),
        choices=lambda: [(lesson.slug, gettext(lesson.title)) for lesson in LESSONS],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    levels = forms.MultipleChoiceField(
        label=_("Opponents to beat"),
        choices=LEVEL_NAMES,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def tasks(self, used: Collection[str]) -> list[tuple[TaskKind, str]]:
        chosen = self.cleaned_data
        return [
            *((TaskKind.LESSON, it.key) for it in LESSONS if it.slug in chosen["lessons"]),
            *((TaskKind.PUZZLE, puzzle.key) for puzzle in self.puzzles(used)),
            *((TaskKind.LEVEL, level) for level in LEVEL_NAMES if level in chosen["levels"]),
        ]


class ContestForm(TournamentForm):
    SHOWN = (
        "format",
        "rounds",
        "rows",
        "cols",
        "turn_seconds",
        "rounds_to_win",
        "start",
        "pause_seconds",
    )


class ClaimForm(SetPasswordForm):
    username = UsernameField(
        label=_("Username"), max_length=MAX_NAME, help_text=_("Everyone on the site can see it.")
    )
    field_order = ["username"]

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(user, data, initial={"username": user.username}, label_suffix="")
        self.fields["new_password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["new_password2"].help_text = ""
