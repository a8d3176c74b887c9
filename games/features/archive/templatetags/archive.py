from typing import Any

from django import template

from games.features.archive.models import ImportedGame
from games.models import Match, Mode, Round, User

register = template.Library()


@register.inclusion_tag("archive/imported.html")
def about_the_import(match: Match, round_: Round, user: User) -> dict[str, Any]:
    """An imported game's date and event and, for its importer, what they can do with it."""
    imported = match.mode == Mode.IMPORTED and ImportedGame.objects.filter(match=match).first()
    if not imported:
        return {}
    seats = list(match.seats.order_by("number"))
    tags = {name.lower(): value for name, value in imported.tags.items()}
    return {
        "match": match,
        "round": round_,
        "imported": imported,
        "seats": seats,
        "facts": [tags[name] for name in ("event", "site", "date") if tags.get(name)],
        "is_importer": user.pk is not None and user.pk in (seat.user_id for seat in seats),
    }
