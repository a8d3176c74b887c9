"""What a player is told of, whichever page they are on."""

from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef

from games.models import Ending, Match, Outcome, Seat
from games.queries.people import invitations
from games.queries.presence import at_the_board, begun_without

BEGUN, INVITED, DECLINED = "begun", "invited", "declined"
MOST_OF_A_KIND = 10


class News(NamedTuple):
    kind: str
    match: Match

    def __str__(self) -> str:
        """As sockets send it."""
        return self.match.code if self.kind == INVITED else f"{self.kind}:{self.match.code}"


def news_for(user_id: int) -> list[News]:
    found: dict[str, Any] = {
        INVITED: invitations(user_id).select_related("rematch_of"),
        BEGUN: begun_without(user_id),
        DECLINED: _declined_unseen(user_id),
    }
    return [News(kind, match) for kind, some in found.items() for match in some[:MOST_OF_A_KIND]]


def _declined_unseen(user_id: int) -> list[Match]:
    seats = Seat.objects.filter(
        ~Exists(at_the_board().seen_since(OuterRef("match__ended_at"))),
        user=user_id,
        outcome=Outcome.CANCELLED,
        match__ending=Ending.DECLINED,
    )
    return [
        seat.match for seat in seats.select_related("match").order_by("-match")[:MOST_OF_A_KIND]
    ]
