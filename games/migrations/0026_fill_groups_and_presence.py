"""Apart from the changes of schema, which PostgreSQL refuses beside pending foreign-key checks."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery
from django.utils import timezone

OF_A_CLASS = ("pupil_code", "teacher_code", "plays_anyone")
BASICS = ("rows", "cols", "turn_seconds")


def tables(apps: Any, editor: Any) -> Any:
    return lambda name: apps.get_model("games", name).objects.using(editor.connection.alias)


def forwards(apps: Any, editor: Any) -> None:
    rows, now = tables(apps, editor), timezone.now()
    for columns in rows("Group").values("pk", *OF_A_CLASS):
        rows("Classroom").create(**columns)
    homes = rows("Member").filter(has_card=True, user=OuterRef("user"))
    rows("Card").update(member=Subquery(homes.values("pk")[:1]))

    for tournament in rows("Tournament").all():
        basics = {name: getattr(tournament, name) for name in BASICS} | {"rounds_to_win": 1}
        tournament.match_options = tournament.match_options or basics
        tournament.match_options.pop("listed", None)
        tournament.save(update_fields=["match_options"])
        if tournament.format == "club" and tournament.ends_at:
            joined = rows("Entrant").filter(tournament=tournament).order_by("pk")
            for seed, pk in enumerate(joined.values_list("pk", flat=True), 1):
                joined.filter(pk=pk).update(seed=seed)

    waiting = rows("BatchGame").filter(fate="waiting").values("batch")
    rows("ImportBatch").filter(pk__in=waiting).update(due_at=now)

    rows("Round").filter(ending="").update(began_at=now)
    away = rows("Seat").filter(away=True, outcome="open", user__isnull=False)
    for user_id, code in away.values_list("user", "match__code"):
        rows("Presence").create(user_id=user_id, place=f"match:{code}", attention="hidden")


def backwards(apps: Any, editor: Any) -> None:
    rows = tables(apps, editor)
    for columns in rows("Classroom").values("pk", *OF_A_CLASS):
        rows("Group").filter(pk=columns.pop("pk")).update(**columns)
    rows("Classroom").all().delete()
    rows("Member").filter(card__isnull=False).update(has_card=True)
    rows("Entrant").filter(tournament__format="club").update(seed=None)

    for tournament in rows("Tournament").all():
        options = tournament.match_options | {"listed": tournament.listed}
        is_club = tournament.format == "club"
        columns = {name: options[name] for name in BASICS} if is_club else {}
        rows("Tournament").filter(pk=tournament.pk).update(
            match_options={} if is_club else options, **columns
        )


class Migration(migrations.Migration):
    dependencies = [("games", "0025_add_groups_and_presence")]

    operations = [migrations.RunPython(forwards, backwards)]
