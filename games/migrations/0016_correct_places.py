"""Release 1.1 left boards open after a tournament was ended, and gave places that were not earned."""

from collections import Counter, defaultdict
from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef
from django.utils import timezone


def correct(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("games", model).objects.using(schema_editor.connection.alias)

    _cancel_untouched_boards(rows)
    finished = rows("Tournament").filter(finished=True)
    for night in finished.only("format", "ended_early"):
        entrants = rows("Entrant").filter(night=night)
        places = _places(rows, night, entrants)
        entrants.update(place=None)
        for pk, place in places.items():
            entrants.filter(pk=pk).update(place=place)


def _cancel_untouched_boards(rows: Any) -> None:
    """Their tournaments are not finished, so a server gives the places as usual."""
    drew = Exists(rows("Line").filter(round__match=OuterRef("pk"), automatic=False))
    left_open = rows("Match").filter(~drew, status="playing", pairing__night__ended_early=True)
    stopped = {"ending": "stopped", "ended_at": timezone.now()}
    for pk in list(left_open.values_list("pk", flat=True)):
        rows("Round").filter(match=pk, ending="").update(**stopped)
        rows("Seat").filter(match=pk).update(outcome="cancelled")
        rows("Match").filter(pk=pk).update(
            status="cancelled", due_at=None, due_for="", version=F("version") + 1, **stopped
        )


def _places(rows: Any, night: Any, entrants: Any) -> dict[int, int]:
    """Only a Swiss is ranked anew. In the other formats a place can only be lost."""
    if night.format == "knockout" and night.ended_early:
        return {}
    drew, resigned, owners = _play(rows, night)
    scores: Counter[int] = Counter()
    boxes: Counter[int] = Counter()
    opponents, won_by_play = defaultdict(list), set()
    columns = "match", "first", "second", "unplayed", "awarded", "match__winner"
    pairings = rows("Pairing").filter(night=night).values_list(*columns)
    for match, first, second, unplayed, awarded, winner in pairings:
        players = [first, second] if second else [first]
        was_played = len(drew[match]) == 2 or match in resigned
        for seat, player in enumerate(players):
            won = seat == (awarded if unplayed else winner)
            scores[player] += won
            boxes[player] += owners[match].count(str(seat))
            opponents[player].append(players[1 - seat] if was_played else player)
            if won and was_played and str(seat) in drew[match]:
                won_by_play.add(player)

    if night.format == "swiss":
        ranked = entrants.exclude(seed=None).exclude(attendance="removed")
        merits = {
            pk: (scores[pk], sum(scores[other] for other in opponents[pk]), boxes[pk])
            for pk in ranked.values_list("pk", flat=True)
        }
        ranks = {pk: 1 + sum(it > own for it in merits.values()) for pk, own in merits.items()}
    else:
        ranks = dict(entrants.exclude(place=None).values_list("pk", "place"))
    return {pk: rank for pk, rank in ranks.items() if rank <= 3 and pk in won_by_play}


def _play(rows: Any, night: Any) -> tuple[dict[int, set[str]], set[int], dict[int, str]]:
    """The seats that drew by hand in each match, the resigned matches, and whose each box is."""
    drew: dict[int, set[str]] = defaultdict(set)
    owners: dict[int, str] = defaultdict(str)
    rounds = rows("Round").filter(match__pairing__night=night)
    for it in rounds.values_list("match", "movers", "automatic", "owners", named=True):
        by_clock = set(map(int, it.automatic.split()))
        drew[it.match].update(seat for ply, seat in enumerate(it.movers) if ply not in by_clock)
        owners[it.match] += it.owners
    return drew, set(rounds.filter(ending="resigned").values_list("match", flat=True)), owners


class Migration(migrations.Migration):
    dependencies = [("games", "0015_count_imports_once")]

    operations = [migrations.RunPython(correct, migrations.RunPython.noop)]
