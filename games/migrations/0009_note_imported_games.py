"""Let games that are already imported be known again."""

import hashlib
from typing import Any

from django.db import migrations


def note_imported_games(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    imported_game = apps.get_model("games", "ImportedGame")
    for match in apps.get_model("games", "Match").objects.using(database).filter(mode="imported"):
        rounds = match.rounds.order_by("number").values_list("drawn", flat=True)
        text = "/".join([f"{match.rows}x{match.cols}", *rounds])
        fingerprint = hashlib.sha256(text.encode()).hexdigest()[:32]
        imported_game.objects.using(database).create(match=match, fingerprint=fingerprint)


class Migration(migrations.Migration):
    dependencies = [("games", "0008_imports_and_insights")]
    operations = [migrations.RunPython(note_imported_games, migrations.RunPython.noop)]
