"""A stored message in words, as things stand when it leaves. One that is no longer true is None."""

from typing import TypedDict

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.display.wording import status_sentence
from games.features.notifications import queries, services
from games.models import Mode, Status
from games.queries.state import MatchState


class Notice(TypedDict):
    """What `static/js/notifications/worker.js` shows. It replaces any notice with its `tag`."""

    title: str
    body: str
    url: str
    tag: str
    waiting: int


def compose(kind: str, state: MatchState, user_id: int) -> Notice | None:
    if not (title := _title(kind, state, user_id)):
        return None
    others = ", ".join(seat.label for seat in state.taken if seat.user_id != user_id)
    wording = _("From %(names)s") if kind == services.CHALLENGE else _("Against %(names)s")
    return Notice(
        title=title,
        body=wording % {"names": others},
        url=state.match.get_absolute_url(),
        tag=state.match.code,
        waiting=len(queries.waiting_on(user_id)),
    )


def _title(kind: str, state: MatchState, user_id: int) -> str:
    match, round_ = state.match, state.live_round
    if kind == services.CHALLENGE:
        if match.status != Status.WAITING:
            return ""
        return _("A rematch is offered") if match.rematch_of_id else _("You are challenged")
    if kind == services.RESULT:
        return "" if round_ else status_sentence(state, state.seat_of(user_id))
    if round_ is None:
        return ""
    if kind == services.BEGUN:
        is_paired = match.mode not in (Mode.PRIVATE, Mode.QUICK)
        return _("Your next round has begun") if is_paired else _("Your match has begun")
    if round_.turn != state.seat_of(user_id):
        return ""
    if kind == services.YOUR_TURN:
        return _("Your turn") if services.is_turn_news(match) else ""
    if state.deadline is None:
        return ""
    hours = max(1, round((state.deadline - timezone.now()).total_seconds() / 3600))
    wording = ngettext("%(hours)d hour left to draw", "%(hours)d hours left to draw", hours)
    return wording % {"hours": hours}
