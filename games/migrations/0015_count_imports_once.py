"""Weigh the games already imported, and stop counting a copy of a match beside the match.

A copy stays in its importer's history, with its address and its review, as a game of others.
"""

import json
from datetime import timedelta
from typing import Any

from django.db import migrations

# An export is dated in its reader's zone, and its import at noon.
NEAR = timedelta(days=2)


def _lines(match: Any) -> list[list[str]]:
    return [
        drawn.split() for drawn in match.rounds.order_by("number").values_list("drawn", flat=True)
    ]


def _is_copy(match: Any, lines: list[list[str]], matches: Any) -> bool:
    """The match may have gone on after its export. One around a device counts for nobody."""
    originals = matches.exclude(mode__in=["imported", "local"]).filter(
        seats__user__in=match.seats.exclude(user=None).values("user"),
        rows=match.rows,
        cols=match.cols,
        start=match.start,
        created_at__range=(match.created_at - NEAR, match.created_at + NEAR),
        rounds__number=1,
        rounds__drawn__startswith=" ".join(lines[0]),
    )
    *earlier, last = lines
    beginnings = (_lines(original)[: len(lines)] for original in originals)
    return any(it[:-1] == earlier and it[-1][: len(last)] == last for it in beginnings)


def count_imports_once(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    matches = apps.get_model("games", "Match").objects.using(database)
    games = apps.get_model("games", "ImportedGame").objects.using(database)
    for pk in list(games.values_list("pk", flat=True)):
        game = games.select_related("match").get(pk=pk)
        lines = _lines(game.match)
        game.weight = 12 + sum(8 + len(it) for it in lines) + len(json.dumps(game.tags)) // 60
        if game.is_own and lines and _is_copy(game.match, lines, matches):
            game.is_own = False
        game.save(update_fields=["weight", "is_own"])


class Migration(migrations.Migration):
    dependencies = [("games", "0014_import_quota")]
    operations = [migrations.RunPython(count_imports_once, migrations.RunPython.noop)]
