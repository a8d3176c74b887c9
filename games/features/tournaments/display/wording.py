"""What a tournament's pages say."""

from math import ceil

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.features.tournaments.queries import Line
from games.models import Attendance, Entrant, Format, Tournament


def progress(night: Tournament, lines: list[Line]) -> str:
    if not night.has_started:
        is_late = night.due_at is not None and night.due_at <= timezone.now()
        return _("Starts once two have joined") if is_late else _("Not started yet")
    if night.is_over:
        if not any(line.playing for line in lines):
            return _("Finished")
        if night.ended_early:
            return _("Ended by the host: the last matches are finishing")
        return _("Time is up: the last matches are finishing")
    if night.ends_at is None:
        numbers = {"round": night.round, "rounds": night.rounds}
        if night.due_at:
            return _("Round %(round)d of %(rounds)d is over") % numbers
        return _("Round %(round)d of %(rounds)d") % numbers
    minutes = ceil((night.ends_at - timezone.now()).total_seconds() / 60)
    return ngettext("%d minute left", "%d minutes left", minutes) % minutes


def player_sentence(night: Tournament, entrant: Entrant, own: Line | None) -> str:
    if entrant.attendance == Attendance.REMOVED:
        if night.has_rounds:
            return _("The host has removed you from this tournament.")
        return _("The host has removed you from this club night.")
    if own and own.playing:
        return _("Your match is on")
    if night.is_over:
        return _("This tournament is over.") if night.has_rounds else _("This club night is over.")
    if own and is_knocked_out(night, own):
        return _("You are out of the bracket")
    if entrant.attendance == Attendance.LEFT or own is None:
        return _("You are sitting out")
    if not night.has_started:
        return _("You are in")
    if not night.has_rounds:
        return _("Finding your next opponent…")
    if night.round < night.rounds:
        return _("Waiting for the next round…")
    return _("Waiting for the last matches…")


def is_knocked_out(night: Tournament, line: Line) -> bool:
    """Every round that a player has reached is one that they have finished."""
    return night.format == Format.KNOCKOUT and bool(line.merit) and line.merit[0] <= line.played


def badge(night: Tournament, line: Line) -> tuple[str, str]:
    """A word on a player who is not at a board, and its class."""
    if line.playing or night.is_over or is_knocked_out(night, line):
        return "", ""
    if line.entrant.attendance == Attendance.LEFT:
        return _("sitting out"), ""
    return (_("ready"), "ready") if line.is_present else (_("away"), "")
