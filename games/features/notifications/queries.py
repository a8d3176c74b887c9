"""The matches in which other people are waiting for this player."""

from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef

from games.live.page_socket import ticket
from games.models import Round, Seat, Status
from games.models.modes import modes_where
from games.runtime import events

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
    seats = (
        Seat.objects.open()
        .filter(
            user=user_id,
            left="",
            match__status=Status.PLAYING,
            match__mode__in=modes_where("between_people"),
        )
        .annotate(waits=~Exists(others_turn))
    )
    in_order = seats.order_by("-waits", F("match__due_at").asc(nulls_last=True))
    return [Open(*row) for row in in_order.values_list("match__code", "waits")[:MAX_COUNTED]]


def waiting_on(user_id: int | None) -> list[str]:
    return [match.code for match in open_matches(user_id) if match.waits]


def waiting_count(user_id: int | None, on_show: str, is_following: bool = False) -> dict[str, Any]:
    """With a ticket for hearing when that may have changed, once there is a match to hear of."""
    matches = open_matches(user_id)
    topics = [events.match_topic(it.code) for it in matches if it.code != on_show]
    is_following = is_following or bool(topics)
    follows = ticket(events.user_topic(user_id), *topics) if user_id and is_following else ""
    return {"waiting": [it.code for it in matches if it.waits], "follows": follows}
