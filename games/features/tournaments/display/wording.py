"""What a tournament's pages say."""

from collections.abc import Callable
from math import ceil

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.display.spreadsheets import Rows
from games.features.tournaments.formats.base import Format
from games.features.tournaments.models import Attendance, Entrant, Tournament
from games.features.tournaments.standings import Line

Columns = dict[str, Callable[[Line], int]]


def progress(tournament: Tournament, lines: list[Line]) -> str:
    if not tournament.has_started:
        is_late = tournament.due_at is not None and tournament.due_at <= timezone.now()
        return _("Starts once two have joined") if is_late else _("Not started yet")
    if tournament.is_over:
        if not any(line.playing for line in lines):
            return _("Finished")
        if tournament.ended_early:
            return _("Ended by the host: the last matches are finishing")
        return _("Time is up: the last matches are finishing")
    if tournament.ends_at is None:
        numbers = {"round": tournament.round, "rounds": tournament.rounds}
        if tournament.due_at:
            return _("Round %(round)d of %(rounds)d is over") % numbers
        return _("Round %(round)d of %(rounds)d") % numbers
    minutes = ceil((tournament.ends_at - timezone.now()).total_seconds() / 60)
    return ngettext("%d minute left", "%d minutes left", minutes) % minutes


def player_sentence(tournament: Tournament, entrant: Entrant, own: Line | None) -> str:
    if entrant.attendance == Attendance.REMOVED:
        return str(tournament.rules.words.removed)
    if own and own.playing:
        return _("Your match is on")
    if tournament.is_over:
        return str(tournament.rules.words.over)
    if own and is_knocked_out(tournament, own):
        return _("You are out of the bracket")
    if entrant.attendance == Attendance.LEFT or own is None:
        return _("You are sitting out")
    if not tournament.has_started:
        return _("You are in")
    if not tournament.round:
        return _("Finding your next opponent…")
    if tournament.round < tournament.rounds:
        return _("Waiting for the next round…")
    return _("Waiting for the last matches…")


def is_knocked_out(tournament: Tournament, line: Line) -> bool:
    return tournament.rules.is_out(line.merit, line.played)


def badge(tournament: Tournament, line: Line, is_present: bool) -> tuple[str, str]:
    """A word on a player who is not at a board, and its class."""
    if line.playing or tournament.is_over or is_knocked_out(tournament, line):
        return "", ""
    if line.entrant.attendance == Attendance.LEFT:
        return _("sitting out"), ""
    return (_("ready"), "ready") if is_present else (_("away"), "")


def columns(rules: Format) -> Columns:
    """What a page shows beside a name."""
    if not rules.shows_score:
        leading: Columns = {_("Won"): lambda line: line.won, _("Lost"): lambda line: line.lost}
    else:
        leading = {_("Score"): lambda line: line.won} | _tie_breaks(rules)
    return leading | {_("Boxes"): lambda line: line.boxes}


def results_sheet(lines: list[Line], rules: Format) -> Rows:
    extra = _tie_breaks(rules)
    header = [_("Rank"), _("Player"), _("Won"), _("Lost"), _("Played"), _("Boxes"), *extra]
    rows = (
        [line.rank, str(line.entrant), line.won, line.lost, line.played, line.boxes]
        + [figure(line) for figure in extra.values()]
        for line in lines
    )
    return [header, *rows]


def _tie_breaks(rules: Format) -> Columns:
    def merit(index: int) -> Callable[[Line], int]:
        return lambda line: line.merit[index] if line.merit else 0

    return {str(name): merit(index) for name, index in rules.tie_breaks}
