"""What a server stores when a player's page opens, is hidden or closes."""

from django.utils import timezone

from games.models import Attention, Presence
from games.runtime import events
from games.services import presence


def note(place, user_id, attention=Attention.LOOKING, is_open=True):
    now, own = timezone.now(), {"place": place, "user_id": user_id, "server": "test"}
    before = Presence.objects.filter(**own).first() or Presence()
    saw = attention == Attention.LOOKING or (before.attention, attention) == ("looking", "hidden")
    times = {"seen_at": now if saw else before.seen_at, "until": now + presence.LEASE}
    presence.store(
        [Presence(attention=attention, **own, **times | ({} if is_open else {"until": None}))]
    )


def at_board(code, user_id, away=False):
    note(events.match_topic(code), user_id, Attention.HIDDEN if away else Attention.LOOKING)


def leave_board(code, user_id):
    note(events.match_topic(code), user_id, Attention.HIDDEN, is_open=False)


def fall_silent(code, user_id):
    note(events.match_topic(code), user_id, Attention.SILENT)
