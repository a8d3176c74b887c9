"""Release 1.1 copied real names out of classes, and let strangers reach and watch pupils."""

import unicodedata
from collections import Counter
from typing import Any

from django.db import migrations
from django.db.models import F, Q
from django.utils import timezone

OPEN = ("waiting", "playing")


def correct(apps: Any, schema_editor: Any) -> None:
    users, members, matches, seats, entrants = (
        apps.get_model("games", name).objects.using(schema_editor.connection.alias)
        for name in ("User", "Member", "Match", "Seat", "Entrant")
    )
    matches.filter(mode="computer").update(listed=False)
    # Only the deletion of a class takes a board's pairing away.
    matches.filter(mode="tournament", pairing=None).update(players_only=True)
    seats.filter(match__pairing__night__classroom__isnull=False).update(name="")
    entrants.exclude(night__classroom=None).update(name="")
    _number_namesakes(members)

    pupils = users.exclude(card=None)
    pupils.update(sign_outs=F("sign_outs") + 1)  # their sessions were for a year
    for pupil in pupils.iterator():
        home = members.filter(user=pupil, has_card=True).values("classroom")
        teachers = members.filter(teaches=True, classroom__in=home).values("user")
        taught = members.filter(teaches=True, user__in=teachers).values("classroom")
        classes = members.filter(user=pupil, classroom__in=taught).values("classroom")
        classmates = members.filter(classroom__in=classes).values("user")
        strangers = users.exclude(pk__in=classmates).exclude(pk=pupil.pk)
        own = matches.filter(Q(seats__user=pupil) | Q(invited=pupil), status__in=OPEN)
        met = matches.filter(Q(seats__user__in=strangers) | Q(invited__in=strangers))
        for match in met.filter(pk__in=list(own.values_list("pk", flat=True))).distinct():
            _stop(match)
        mixed = Q(night__host__in=strangers) | Q(night__entrants__user__in=strangers)
        outside = entrants.filter(user=pupil, night__finished=False).exclude(
            night__classroom__in=classes
        )
        outside.filter(mixed, attendance="in").update(attendance="left", seen_at=None)
    matches.filter(status="waiting", seats__user__is_private=True).update(listed=False)


def _number_namesakes(members: Any) -> None:
    """As they have been shown."""
    seen: Counter[tuple[int, str]] = Counter()
    for member in members.filter(teaches=False).order_by("pk"):
        key = member.classroom_id, unicodedata.normalize("NFKC", member.name).casefold()
        seen[key] += 1
        if seen[key] > 1:
            members.filter(pk=member.pk).update(namesake=seen[key])


def _stop(match: Any) -> None:
    """With no winner. Its lines, and the points of its finished rounds, stand."""
    is_begun, now = match.status == "playing", timezone.now()
    match.rounds.filter(ending="").update(ending="stopped", ended_at=now)
    match.seats.update(outcome="undecided" if is_begun else "cancelled")
    match.seats.exclude(left="").update(outcome="lost")
    if not is_begun:
        match.rematch_of = None
    match.status, match.ending = "abandoned" if is_begun else "cancelled", "stopped"
    match.ended_at, match.due_at, match.due_for = now, None, ""
    match.version += 1
    match.save()


class Migration(migrations.Migration):
    dependencies = [("games", "0022_outages_and_circles")]
    operations = [migrations.RunPython(correct, migrations.RunPython.noop)]
