"""Game records to download."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from games import records
from games.features.archive import downloads
from games.features.archive.queries.records import record_of
from games.web.visitors import known_user, match_with_rounds


@require_safe
def export(request: HttpRequest, code: str) -> HttpResponse:
    state, rounds = match_with_rounds(request, code)
    text = records.write(record_of(state, rounds))
    disposition = content_disposition_header(True, f"doublecross-{state.match.code}.txt")
    return HttpResponse(
        text, "text/plain; charset=utf-8", headers={"Content-Disposition": disposition}
    )


@require_safe
def download(request: HttpRequest) -> HttpResponseBase:
    user = known_user(request)
    return downloads.all_matches(request, user) if user else redirect("own-data")
