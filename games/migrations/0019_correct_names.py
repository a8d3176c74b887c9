"""SQLite took text that is longer than its column, and some look-alike letters were missed."""

from itertools import count
from typing import Any

from django.db import migrations
from django.db.models import CharField
from django.db.models.functions import Left, Length

from games.names import MAX_NAME, name_key
from games.names.looks import look_key


def shorten(apps: Any, schema_editor: Any) -> None:
    """An account is told, and its long name signs in until then."""
    database = schema_editor.connection.alias
    users = apps.get_model("games", "User").objects.using(database)
    overlong = users.alias(length=Length("username")).filter(length__gt=MAX_NAME)
    for pk, old in list(overlong.values_list("pk", "username")):
        endings = (str(number) if number > 1 else "" for number in count(1))
        spellings = (old[: MAX_NAME - len(ending)].rstrip() + ending for ending in endings)
        name = next(it for it in spellings if not users.filter(name_key=name_key(it)).exists())
        users.filter(pk=pk).update(username=name, name_key=name_key(name))
        renamings = apps.get_model("games", "Renaming").objects.using(database)
        renamings.create(user_id=pk, old_key=name_key(old))

    for model in apps.get_app_config("games").get_models():
        for field in model._meta.fields:
            if isinstance(field, CharField) and (most := field.max_length):
                rows = model._base_manager.using(database).alias(length=Length(field.name))
                rows.filter(length__gt=most).update(**{field.name: Left(field.name, most)})


def look_again(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    accounts = apps.get_model("games", "User").objects.using(database).filter(is_guest=False)
    removed = apps.get_model("games", "RemovedName").objects.using(database)
    for rows, column, key in ((accounts, "username", "name_look"), (removed, "name", "look")):
        for pk, name, stored in list(rows.values_list("pk", column, key)):
            if stored != look_key(name):
                rows.filter(pk=pk).update(**{key: look_key(name)})


class Migration(migrations.Migration):
    dependencies = [("games", "0018_forget_real_names")]

    operations = [
        migrations.RunPython(shorten, migrations.RunPython.noop),
        migrations.RunPython(look_again, migrations.RunPython.noop),
    ]
