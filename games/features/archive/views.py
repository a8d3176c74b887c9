"""Game records in and out."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from games import records
from games.features.archive import downloads
from games.features.archive import services as imports
from games.features.archive.queries.records import record_of
from games.features.study.views.positions import analysis_url
from games.records import Record, RecordError, RoundRecord, SizeNeeded
from games.runtime import limits, refusals
from games.runtime.addresses import address_of
from games.web.visitors import known_user, match_with_rounds, player


class RecordForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("Paste a game"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 9, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=gettext_lazy("Or choose a file"), required=False, allow_empty_file=True
    )
    size = forms.CharField(
        label=gettext_lazy("Size in boxes"),
        help_text=gettext_lazy("Only for an unfinished game that does not state it, as in 5x5."),
        required=False,
        max_length=20,
    )

    def record(self) -> Record | None:
        """None if the form has errors to show."""
        if not self.is_valid():
            return None
        text, file, typed = (self.cleaned_data[name] for name in ("text", "file", "size"))
        field = "size"
        try:
            size = records.parse_size(typed) if typed else None
            field = "file" if file else "text"
            return records.read(file.read(records.MAX_BYTES + 1) if file else text, size)
        except RecordError as error:
            self.add_error(
                "size" if isinstance(error, SizeNeeded) else field, error.phrase.render(_)
            )
            return None


@require_safe
def export(request: HttpRequest, code: str) -> HttpResponse:
    state, rounds = match_with_rounds(request, code)
    text = records.write(record_of(state, rounds))
    disposition = content_disposition_header(True, f"doublecross-{state.match.code}.txt")
    return HttpResponse(
        text, "text/plain; charset=utf-8", headers={"Content-Disposition": disposition}
    )


@require_http_methods(["GET", "HEAD", "POST"])
def import_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "archive/import.html", {"form": RecordForm()})
    form, status = RecordForm(request.POST, request.FILES), 422
    try:
        limits.RECORDS_READ.spend(address_of(request))
        if record := form.record():
            return _open(request, record)
    except refusals.Refusal as refusal:
        form.add_error(None, str(refusal.detail))
        status = refusal.status
    return render(request, "archive/import.html", {"form": form}, status=status)


def _open(request: HttpRequest, record: Record) -> HttpResponse:
    if "analyse" in request.POST:
        address = analysis_url(record.position(next(iter(record.rounds), RoundRecord())))
        if len(record.rounds) > 1:
            messages.info(request, _("This is the first round. Import the game to see them all."))
    else:
        match = imports.import_record(player(request), record).match
        address = reverse("review", args=[match.code], query={"round": 1})
    for warning in record.warnings:
        messages.warning(request, warning.render(_))
    return redirect(address)


@require_safe
def download(request: HttpRequest) -> HttpResponseBase:
    user = known_user(request)
    return downloads.all_matches(request, user) if user else redirect("own-data")
