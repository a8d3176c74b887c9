"""A club night in words, and its results for a spreadsheet."""

import csv
import io
from math import ceil

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.features.tournaments.queries import Line
from games.models import Attendance, ClubNight, Entrant

FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def progress(night: ClubNight, lines: list[Line]) -> str:
    if night.ends_at is None:
        return _("Not started yet")
    if night.is_over:
        still_playing = any(line.playing for line in lines)
        return _("Time is up: the last matches are finishing") if still_playing else _("Finished")
    minutes = ceil((night.ends_at - timezone.now()).total_seconds() / 60)
    return ngettext("%d minute left", "%d minutes left", minutes) % minutes


def player_sentence(night: ClubNight, entrant: Entrant, own: Line | None) -> str:
    if own is None:
        return _("The host has removed you from this club night.")
    if own.playing:
        return _("Your match is on")
    if night.is_over:
        return _("This club night is over.")
    if entrant.attendance == Attendance.LEFT:
        return _("You are sitting out")
    return _("Finding your next opponent…") if night.ends_at else _("You are in")


def results_csv(lines: list[Line]) -> bytes:
    """With a byte-order mark, without which Excel misreads names in other scripts."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([_("Rank"), _("Player"), _("Won"), _("Lost"), _("Played"), _("Boxes")])
    writer.writerows(
        [line.rank, _as_text(str(line.entrant)), line.won, line.lost, line.played, line.boxes]
        for line in lines
    )
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """An apostrophe disarms a formula. Some spreadsheets also start a cell at a semicolon."""
    cells = name.split(";")
    return ";".join("'" * cell.lstrip(' "').startswith(FORMULA_SIGNS) + cell for cell in cells)
