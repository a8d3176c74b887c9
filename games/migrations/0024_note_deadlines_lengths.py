"""An outage never moves a deadline beyond a fresh one, so each must know how long it is."""

from datetime import timedelta
from typing import Any

from django.db import migrations


def note_lengths(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects.using(schema_editor.connection.alias)
    running = matches.exclude(due_at=None)
    running.update(due_after=timedelta(seconds=6))  # the computer's turn, or the next round
    running.filter(due_for="arrival").update(due_after=timedelta(minutes=5))
    clocks = running.filter(due_for="clock")
    for seconds in list(clocks.values_list("turn_seconds", flat=True).distinct()):
        longest = timedelta(seconds=max(seconds, 60))  # a later round's first line
        clocks.filter(turn_seconds=seconds).update(due_after=longest)
    for match in running.filter(due_for="flag"):
        round_ = match.rounds.get(number=match.round_number)
        bank = max(int(round_.banks.split()[round_.turn]), 30_000)  # or a first line's time
        matches.filter(pk=match.pk).update(due_after=timedelta(milliseconds=bank))
    idle = running.filter(due_for="idle")
    idle.update(due_after=timedelta(days=1))
    idle.filter(turn_seconds__gte=86_400).update(due_after=timedelta(days=7))
    idle.filter(turn_seconds=None, clock_seconds=None).update(due_after=timedelta(days=30))


class Migration(migrations.Migration):
    dependencies = [("games", "0023_shelter_pupils")]
    operations = [migrations.RunPython(note_lengths, migrations.RunPython.noop)]
