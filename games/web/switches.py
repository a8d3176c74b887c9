"""The one row of choices above the leaderboard and the ratings."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.models import Table

TABLES = {
    ("leaderboard", Table.PEOPLE): _("Match points"),
    ("ratings", Table.PEOPLE): _("Ratings"),
    ("leaderboard", Table.BOTS): _("Bots’ points"),
    ("ratings", Table.BOTS): _("Bots’ ratings"),
}


class Choice(NamedTuple):
    label: str
    address: str
    is_current: bool


def table_switch(route: str, table: str, has_bots: bool) -> list[Choice]:
    return [
        Choice(str(label), _address(other, {"table": kind}), (other, kind) == (route, table))
        for (other, kind), label in TABLES.items()
        if kind == Table.PEOPLE or has_bots or table == Table.BOTS
    ]


def filter_switch(name: str, labels: dict[str, Any], chosen: dict[str, str]) -> list[Choice]:
    """Each choice keeps the other filters. The first is the default."""
    current = chosen.get(name, next(iter(labels)))
    return [
        Choice(str(label), _address("leaderboard", chosen | {name: key}), key == current)
        for key, label in labels.items()
    ]


def _address(route: str, query: dict[str, str]) -> str:
    return f"{reverse(route)}?{urlencode(query)}"
