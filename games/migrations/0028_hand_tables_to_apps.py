"""Each feature's tables take its app's name. That app's first migration then only declares them."""

from functools import partial
from typing import Any

from django.db import migrations

# Whatever points at a table comes before it.
APPS = {
    "moderation": ["report", "staffaction"],
    "classes": ["try", "task", "homework", "card", "classroom"],
    "tournaments": ["pairing", "entrant", "tournament"],
    "groups": ["member", "group"],
    "notifications": ["pushsubscription"],
    "archive": ["batchgame", "importbatch", "importedgame"],
    "study": [
        "storedreview",
        "thought",
        "solved",
        "puzzlerating",
        "solverrating",
        "puzzletry",
        "puzzleday",
    ],
}
MODELS = {model: app for app, models in APPS.items() for model in models}


def move_content_types(apps: Any, editor: Any, back: bool = False) -> None:
    """Permissions, and the admin's log, go with them."""
    types = apps.get_model("contenttypes", "ContentType").objects.using(editor.connection.alias)
    for model, app in MODELS.items():
        old, new = (app, "games") if back else ("games", app)
        types.filter(app_label=old, model=model).update(app_label=new)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0027_drop_moved_columns"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.AlterModelTable(model, f"{app}_{model}") for model, app in MODELS.items()
            ],
            state_operations=[migrations.DeleteModel(model) for model in MODELS],
        ),
        migrations.RunPython(move_content_types, partial(move_content_types, back=True)),
    ]
