"""A report from a class's board kept the pupil's real name, and Rename copied it on."""

from typing import Any

from django.db import migrations
from django.db.models import Q


def forget(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    # Only deleting a class leaves a tournament's match without its pairing.
    of_a_class = Q(pairing=None) | Q(pairing__night__classroom__isnull=False)
    boards = rows("games.Match").filter(of_a_class, mode="tournament")
    reports = rows("games.Report").filter(match_code__in=boards.values("code"))
    for pk, username in list(reports.values_list("pk", "user__username")):
        reports.filter(pk=pk).update(name=username)

    renames = rows("games.StaffAction").filter(action="rename")
    if not (boards.exists() and renames.exists()):
        return
    # A player's own name is in the log, and the admin notes those added by hand. Any other was
    # used in one tournament, and nothing says any longer whether that was a class's.
    noted = rows("admin.LogEntry").filter(content_type__model="removedname")
    by_hand = list(noted.filter(action_flag=1).values_list("object_id", flat=True))
    own = renames.values("player")
    rows("games.RemovedName").exclude(name__in=own).exclude(pk__in=by_hand).delete()
    noted.exclude(object_repr__in=own).exclude(object_id__in=by_hand).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("games", "0017_renamings"),
    ]

    operations = [migrations.RunPython(forget, migrations.RunPython.noop)]
