"""The standings' columns, on a page and in a spreadsheet."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from games.display.spreadsheets import Rows, csv_file
from games.features.tournaments.queries import Line
from games.models import Format

Columns = dict[str, Callable[[Line], int]]


def columns(format_: str) -> Columns:
    """What a page shows beside a name."""
    if format_ in (Format.CLUB, Format.KNOCKOUT):
        leading: Columns = {_("Won"): lambda line: line.won, _("Lost"): lambda line: line.lost}
    else:
        leading = {_("Score"): lambda line: line.won} | _tie_breaks(format_)
    return leading | {_("Boxes"): lambda line: line.boxes}


def results_csv(lines: list[Line], format_: str = Format.CLUB) -> bytes:
    return csv_file(results_sheet(lines, format_))


def results_sheet(lines: list[Line], format_: str = Format.CLUB) -> Rows:
    extra = _tie_breaks(format_)
    header = [_("Rank"), _("Player"), _("Won"), _("Lost"), _("Played"), _("Boxes"), *extra]
    rows = (
        [line.rank, str(line.entrant), line.won, line.lost, line.played, line.boxes]
        + [figure(line) for figure in extra.values()]
        for line in lines
    )
    return [header, *rows]


def _tie_breaks(format_: str) -> Columns:
    def merit(index: int) -> Callable[[Line], int]:
        return lambda line: line.merit[index] if line.merit else 0

    by_format: dict[str, Columns] = {
        Format.SWISS: {_("Buchholz"): merit(1)},
        Format.KNOCKOUT: {_("Round reached"): merit(0)},
        Format.ROUND_ROBIN: {_("Head to head"): merit(1), _("Sonneborn–Berger"): merit(2)},
    }
    return by_format.get(format_, {})
