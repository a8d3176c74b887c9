"""The matches in which other people are waiting for this player."""

from typing import NamedTuple

from django.db.models import Exists, F, OuterRef

from games.models import Outcome, Round, Seat, Status
from games.models.modes import modes_where

MAX_COUNTED = 100


class Open(NamedTuple):
    code: str
    waits: bool


def open_matches(user_id: int | None) -> list[Open]:
    """Soonest deadline first. Between rounds a match waits on everyone."""
    if user_id is None:
        return []
    others_turn = Round.objects.filter(match=OuterRef("match"), ending="").exclude(
        turn=OuterRef("number")
    )
    seats = Seat.objects.filter(
        user=user_id,
        outcome=Outcome.OPEN,
        left="",
        match__status=Status.PLAYING,
        match__mode__in=modes_where("between_people"),
    ).annotate(waits=~Exists(others_turn))
    in_order = seats.order_by("-waits", F("match__due_at").asc(nulls_last=True))
    return [Open(*row) for row in in_order.values_list("match__code", "waits")[:MAX_COUNTED]]


def waiting_on(user_id: int | None) -> list[str]:
    return [match.code for match in open_matches(user_id) if match.waits]
