"""How a file of several games is getting on."""

from collections import Counter, defaultdict

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.features.archive.models import Fate, ImportBatch
from games.features.archive.queries.imports import NEITHER, unclaimed_seats
from games.features.archive.services import batches
from games.features.archive.services.storing import stored_name
from games.runtime import refusals
from games.web.visitors import from_htmx


@require_safe
@never_cache
def page(request: HttpRequest, number: int) -> HttpResponse:
    batch = _own_batch(request, number)
    if batch is None:
        raise refusals.NotFound
    fates = Counter(batch.games.values_list("fate", flat=True))
    remarked = batch.games.exclude(remark="").select_related("match").order_by("number")
    doubts = defaultdict(list)
    for game in remarked.exclude(match=None):
        doubts[game.remark].append(game)
    context = {
        "batch": batch,
        "fates": {fate.value: fates[fate] for fate in Fate},
        "total": fates.total(),
        "done": fates.total() - fates[Fate.WAITING],
        "failures": remarked.filter(fate=Fate.FAILED),
        "doubts": dict(doubts),
        "has_added": batch.games.filter(fate=Fate.IMPORTED).exclude(match=None).exists(),
    }
    if not fates[Fate.WAITING] and batch.own_seat != NEITHER:
        names = Counter(unclaimed_seats(batch).order_by("pk").values_list("name", flat=True))
        context["players"] = names.most_common()
    template = "archive/batch_report.html" if from_htmx(request) else "archive/batch.html"
    return render(request, template, context)


@require_POST
def say_who(request: HttpRequest, number: int) -> HttpResponse:
    if (batch := _own_batch(request, number)) is None:
        raise refusals.NotFound
    name = stored_name(request.POST.get("name", ""))
    batches.say_who(batch, None if NEITHER in request.POST else name)
    return redirect(batch)


@require_POST
def undo(request: HttpRequest, number: int) -> HttpResponse:
    if batch := _own_batch(request, number):
        removed = _("The games of that file are removed.")
        none = _("That file added no games, so none was removed.")
        messages.info(request, removed if batches.undo(batch) else none)
    return redirect("import")


def _own_batch(request: HttpRequest, number: int) -> ImportBatch | None:
    return ImportBatch.objects.filter(pk=number, user=request.user.pk).first()
