"""Records of matches, one or all."""

from django.http import HttpResponse, HttpResponseBase
from ninja import Router

from games import records
from games.api import access
from games.api.access import ApiRequest
from games.features.archive.queries.records import record_of
from games.features.archive.views import downloads

router = Router()


@router.get("matches/{id}/record", auth=access.anyone, tags=["History"])
def read_record(request: ApiRequest, id: str) -> HttpResponse:
    """A match as plain text, in the site's own record format."""
    state = request.state.with_users()
    text = records.write(record_of(state, state.match.rounds.order_by("number")))
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


@router.get("export", auth=access.token, tags=["History"])
def export(request: ApiRequest) -> HttpResponseBase:
    """A ZIP file with a record of each of your matches."""
    return downloads.all_matches(request, request.auth)
