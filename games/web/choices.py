"""A row of links, each of which sets one parameter of the page's address."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode


class Choice(NamedTuple):
    label: str
    address: str
    is_current: bool


def choices(name: str, labels: Mapping[Any, Any], chosen: Mapping[str, str]) -> list[Choice]:
    """Each keeps the other parameters. The first is the default."""
    current = chosen.get(name) or next(iter(labels))
    return [
        Choice(str(label), f"?{urlencode({**chosen, name: key})}", key == current)
        for key, label in labels.items()
    ]


def chosen_among(
    offered: Mapping[str, Mapping[Any, Any]], query: Mapping[str, Any]
) -> dict[str, str]:
    return {name: query[name] for name, labels in offered.items() if query.get(name) in labels}
