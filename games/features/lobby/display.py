from typing import Any

from games.features.lobby.queries import begun_without
from games.queries.history import states
from games.queries.people import invitations

MAX_SHOWN = 10


def waiting_codes(user_id: int) -> list[str]:
    """What a banner is compared with, to see whether it is out of date."""
    invited = invitations(user_id).values_list("code", flat=True)[:MAX_SHOWN]
    return [*invited, *(f"begun:{match.code}" for match in begun_without(user_id)[:MAX_SHOWN])]


def banner_context(user_id: int | None, path: str) -> dict[str, Any]:
    """An invitation is left out on the pages that offer it themselves."""
    found = invitations(user_id).select_related("rematch_of")[:MAX_SHOWN] if user_id else []
    elsewhere = [
        match.pk
        for match in found
        if path not in [own.get_absolute_url() for own in (match, match.rematch_of) if own]
    ]
    begun = begun_without(user_id)[:MAX_SHOWN] if user_id else []
    return {
        "codes": " ".join([*(it.code for it in found), *(f"begun:{it.code}" for it in begun)]),
        "begun": [match for match in begun if path != match.get_absolute_url()],
        "invitations": [state for _pk, (state, _rounds) in sorted(states(elsewhere).items())],
    }
