"""What only features know about who may meet and see whom. `PRIVACY_RULES` names who answers."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from django.conf import settings
from django.db.models import QuerySet

from games.models import Match, Seat, User


class Rules(Protocol):
    def are_acquainted(self, user_id: int, other: User) -> bool:
        """Whether this user may find a private account."""

    def circles(self, user_ids: list[int]) -> Iterable[set[int]]:
        """For each of these private accounts that may not play everyone, those that it may."""

    def audience(self, match: Match) -> set[int] | None:
        """Those who alone may watch a tournament's board, or None."""

    def known_names(self, seats: QuerySet[Seat], viewer_id: int) -> dict[int, str]:
        """The names that only such viewers know, by seat id."""


@cache
def rules() -> Rules:
    return cast(Rules, import_module(settings.PRIVACY_RULES))
