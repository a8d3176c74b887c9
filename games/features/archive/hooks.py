from typing import Any

from django.template.loader import render_to_string

from games.models import ImportBatch, ImportedGame, Mode
from games.services.belongings import Belonging


def about_the_import(context: dict[str, Any]) -> str:
    """An imported game's date and event and, for its importer, what they can do with it."""
    match, user = context["match"], context["user"]
    imported = (
        ImportedGame.objects.filter(match=match).first() if match.mode == Mode.IMPORTED else None
    )
    if imported is None:
        return ""
    seats = list(match.seats.order_by("number"))
    tags = {name.lower(): value for name, value in imported.tags.items()}
    return render_to_string(
        "archive/imported.html",
        context
        | {
            "imported": imported,
            "seats": seats,
            "facts": [tags[name] for name in ("event", "site", "date") if tags.get(name)],
            "is_importer": user.pk is not None and user.pk in (seat.user_id for seat in seats),
        },
    )


BELONGINGS = [Belonging(ImportBatch, "user")]
PANELS = [("review", about_the_import), ("replay", about_the_import)]
