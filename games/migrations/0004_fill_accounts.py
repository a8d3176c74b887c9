from typing import Any

from django.db import migrations
from django.db.models import F, Max, Sum

from games.names.looks import look_key
from games.rules.rating import CENTRE, Rating


def fill(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    users = apps.get_model("games", "User").objects.using(database)
    for pk, name in list(users.filter(is_guest=False).values_list("pk", "username")):
        users.filter(pk=pk).update(name_look=look_key(name))

    seats = apps.get_model("games", "Seat").objects.using(database)
    rated = seats.filter(rating_after__isnull=False, user__isnull=False)
    histories = rated.values_list("user", "user__deviation", "user__volatility").annotate(
        change=Sum(F("rating_after") - F("rating_before")), last=Max("match__ended_at")
    )
    for pk, deviation, volatility, change, last in list(histories):
        lasts = Rating(CENTRE, deviation, volatility).established_for
        users.filter(pk=pk).update(rated_at=last, provisional_at=last + lasts if lasts else None)
        # A password change could write an old rating over a new one.
        own = rated.filter(user=pk).order_by("match__ended_at")
        start = CENTRE if own.filter(rating_before=CENTRE).exists() else own[0].rating_before
        right = start + change
        users.filter(pk=pk).exclude(rating__range=(right - 0.001, right + 0.001)).update(
            rating=right
        )
        users.filter(pk=pk, rated_opponents=0).update(rated_opponents=1)


class Migration(migrations.Migration):
    dependencies = [("games", "0003_accounts_and_outbox")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
