"""Void points left a player the points of the matches that they were playing at the time."""

from datetime import UTC
from typing import Any

from django.db import migrations
from django.db.models import F, Q
from django.db.models.functions import Greatest


def correct(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("games", model).objects.using(schema_editor.connection.alias)

    for action in rows("StaffAction").filter(action="void").order_by("pk"):
        if user := _player(rows, action):
            scored = Q(match__rounds__counts=True, match__rounds__ended_at__lt=action.done_at)
            for seat in list(user.seats.filter(scored, voided=False).distinct()):
                _void(user, seat)
                user.seats.filter(pk=seat.pk).update(voided=True)


def _player(rows: Any, action: Any) -> Any:
    """The log has only a name. It must fit one player, whose ended matches were all voided."""
    name = action.player
    for later in rows("StaffAction").filter(action="rename", pk__gt=action.pk).order_by("pk"):
        name = later.detail if later.player == name else name
    named = Q(username=name) | Q(display_name=name, is_guest=True)
    fitting = [
        user
        for user in rows("User").filter(named, date_joined__lt=action.done_at)
        if not user.seats.filter(voided=False, match__ended_at__lt=action.done_at).exists()
    ]
    return fitting[0] if len(fitting) == 1 else None


def _void(user: Any, seat: Any) -> None:
    match = seat.match
    for round_ in match.rounds.filter(counts=True):
        points, boxes = int(round_.winner == seat.number), round_.owners.count(str(seat.number))
        _subtract(user, match, round_.ended_at, points=points, boxes=boxes)
    was_assisted = match.mode == "computer" and match.rounds.filter(assisted=True).exists()
    if match.status == "finished" and not was_assisted:
        _subtract(user, match, match.ended_at, won=int(match.winner == seat.number), played=1)


def _subtract(user: Any, match: Any, moment: Any, **totals: int) -> None:
    moment = moment.astimezone(UTC)
    standings = user.standings.filter(
        opponents__in=["all", "computer" if match.mode == "computer" else "people"],
        period__in=["all", f"{moment:%Y-%m}", f"{moment:%G-W%V}"],
    )
    standings.update(**{name: Greatest(F(name) - less, 0) for name, less in totals.items()})
    standings.filter(points=0, played=0, boxes=0).delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0019_correct_names")]

    operations = [migrations.RunPython(correct, migrations.RunPython.noop)]
