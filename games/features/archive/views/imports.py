"""Bringing games in, and changing or removing them afterwards."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games.features.archive import limits, quota
from games.features.archive.forms import RecordForm
from games.features.archive.models import ImportBatch
from games.features.archive.queries.imports import NEITHER, own_seat_in
from games.features.archive.services import batches, imports
from games.features.study.services.coaching import FOR_TWO
from games.features.study.views.positions import analysis_url
from games.models import Match, Mode
from games.records import Piece, Record, RoundRecord
from games.runtime import refusals
from games.runtime.addresses import address_of
from games.web.typed import whole_number
from games.web.visitors import known_user, player, visible_match


@require_http_methods(["GET", "HEAD", "POST"])
def import_page(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    context = {"batches": user.import_batches.order_by("-pk")[:3] if user else ()}
    if request.method != "POST":
        form = RecordForm(initial={"own_name": user.name if user else ""})
        return render(request, "archive/import.html", context | {"form": form})
    form, status = RecordForm(request.POST, request.FILES), 422
    try:
        limits.RECORDS_READ.spend(address_of(request))
        pieces = form.pieces()
        if len(pieces) > 1 and "analyse" not in request.POST:
            return redirect(_begin_batch(request, form, pieces))
        if pieces and (record := form.record(pieces[0])):
            return _open(request, form, record, len(pieces))
    except refusals.Refusal as refusal:
        form.add_error(None, str(refusal.detail))
        status = refusal.status
    return render(request, "archive/import.html", context | {"form": form}, status=status)


@require_POST
def say_who(request: HttpRequest, code: str) -> HttpResponse:
    match = visible_match(request, code).match
    seat = None if request.POST.get("seat") == NEITHER else whole_number(request.POST, "seat", 0)
    imports.say_who(match.code, request.user.pk, seat)
    return redirect(_review_of(match, whole_number(request.POST, "round", 1)))


@require_POST
def correct_names(request: HttpRequest, code: str) -> HttpResponse:
    match = visible_match(request, code).match
    imports.correct_names(match.code, request.user.pk, request.POST.getlist("name"))
    return redirect(_review_of(match, whole_number(request.POST, "round", 1)))


@require_POST
def read_the_other_way(request: HttpRequest, code: str) -> HttpResponse:
    match, user = visible_match(request, code).match, known_user(request)
    if user is None:
        raise refusals.Forbidden
    return redirect(_review_of(imports.read_the_other_way(match.code, user)))


@require_POST
def remove(request: HttpRequest, code: str) -> HttpResponse:
    with suppress(refusals.UnknownMatch):  # a second press
        imports.remove(visible_match(request, code).match.code, request.user.pk)
        messages.info(request, _("The game is removed."))
    return redirect("history")


def _begin_batch(request: HttpRequest, form: RecordForm, pieces: list[Piece]) -> ImportBatch:
    user, answers = player(request), form.cleaned_data
    batch = ImportBatch(
        user=user,
        size=f"{size.rows}x{size.cols}" if (size := answers["size"]) else "",
        own_seat=answers["seat"],
        own_name=answers["own_name"] or user.name,
        as_ksquares=answers["ksquares"],
    )
    batches.begin(batch, pieces, address_of(request))
    batches.import_next(batch)  # a small file is done by the time that its page opens
    return batch


def _open(request: HttpRequest, form: RecordForm, record: Record, games: int) -> HttpResponse:
    if "analyse" in request.POST:
        if len(record.players) > 2:
            raise refusals.Malformed(FOR_TWO)
        address = analysis_url(record.position(next(iter(record.rounds), RoundRecord())))
        if games > 1:
            messages.info(request, _("This is the first game. Import the file to see them all."))
        elif len(record.rounds) > 1:
            messages.info(request, _("This is the first round. Import the game to see them all."))
        if record.other_reading:
            messages.info(request, _("The import page can read it as KSquares’ instead."))
    else:
        user, answers = player(request), form.cleaned_data
        own_seat = own_seat_in(record, answers["seat"], answers["own_name"] or user.name)
        kept = imports.keep(user, record, own_seat, quota.sender_at(address_of(request)))
        address = _review_of(kept.match)
        if kept.match.mode != Mode.IMPORTED:
            messages.info(request, _("You played this game here, so you have it already."))
        elif not kept.is_new:
            messages.info(request, _("You had already imported this game. Here it is."))
    for warning in record.warnings:
        messages.warning(request, warning.render(_))
    return redirect(address)


def _review_of(match: Match, round_number: int = 1) -> str:
    page = "review" if match.seat_count == 2 else "replay"
    return reverse(page, args=[match.code], query={"round": round_number})
