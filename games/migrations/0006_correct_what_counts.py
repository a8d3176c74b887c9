"""Release 1.0 stored three kinds of result that do not count."""

from datetime import UTC
from typing import Any

from django.db import migrations
from django.db.models import Count, F, Q


def correct(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    matches, seats = (
        apps.get_model("games", name).objects.using(database) for name in ("Match", "Seat")
    )
    beaten = seats.exclude(level_beaten="").alias(boxes=F("match__rows") * F("match__cols"))
    beaten.filter(Q(boxes__lt=25) | ~Q(match__start="standard")).update(level_beaten="")

    finished = matches.filter(status="finished")
    for match in finished.filter(mode="computer", rounds__assisted=True).distinct():
        _uncount(match)

    resigned = finished.filter(ending="played", rounds__ending="resigned")
    resigned = matches.filter(pk__in=resigned.values("pk")).exclude(mode__in=["club", "imported"])
    for match in resigned.alias(drew=Count("rounds__lines__seat", distinct=True)).filter(
        drew__lt=2
    ):
        if match.mode != "local" and not match.rounds.filter(assisted=True).exists():
            _uncount(match)
        _unrate(match)
        match.rounds.update(ending="stopped", winner=None)
        match.seats.update(points=0, outcome="cancelled", level_beaten="")
        matches.filter(pk=match.pk).update(status="cancelled", ending="stopped", winner=None)


def _uncount(match: Any) -> None:
    """Take it out of Won and Played."""
    ended = match.ended_at.astimezone(UTC)
    for seat in match.seats.exclude(user=None):
        rows = seat.user.standings.filter(
            opponents__in=["all", "computer" if match.mode == "computer" else "people"],
            period__in=["all", f"{ended:%Y-%m}", f"{ended:%G-W%V}"],
        )
        won = int(match.winner == seat.number)
        rows.filter(played__gt=0, won__gte=won).update(played=F("played") - 1, won=F("won") - won)
        rows.filter(points=0, played=0, boxes=0).delete()


def _unrate(match: Any) -> None:
    """Later matches keep their own changes, from a start that is that much lower or higher."""
    rated = list(match.seats.exclude(rating_after=None).exclude(user=None))
    match.seats.update(rating_before=None, rating_after=None)
    for seat in rated:
        user, change = seat.user, seat.rating_after - seat.rating_before
        others = user.seats.exclude(rating_after=None)
        others.filter(match__ended_at__gt=match.ended_at).update(
            rating_before=F("rating_before") - change, rating_after=F("rating_after") - change
        )
        opponent = match.seats.exclude(pk=seat.pk).get().user_id
        met_again = opponent and others.filter(match__seats__user=opponent).exists()
        user.rating -= change
        user.rated_opponents = max(user.rated_opponents - (not met_again), others.exists())
        if not others.exists():
            for name in ("rating", "deviation", "volatility", "rated_at", "provisional_at"):
                setattr(user, name, user._meta.get_field(name).get_default())
            user.rated_opponents = 0
        user.save()


class Migration(migrations.Migration):
    dependencies = [("games", "0005_seats_clocks_and_quick_start")]

    operations = [migrations.RunPython(correct, migrations.RunPython.noop)]
