"""Game records to download: one match, or all of a user's, for the pages and the API alike."""

from collections.abc import AsyncIterator, Iterator

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from games import records
from games.features.archive import limits
from games.features.archive.queries.records import record_of
from games.features.archive.queries.zip_file import archive
from games.models import User
from games.runtime import threads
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
    return all_matches(request, user) if user else redirect("own-data")


def all_matches(request: HttpRequest, user: User) -> StreamingHttpResponse:
    limits.DOWNLOADS.spend(user.pk)
    chunks = archive(user)
    return StreamingHttpResponse(
        _one_at_a_time(chunks) if isinstance(request, ASGIRequest) else chunks,
        content_type="application/zip",
        headers={
            "Content-Disposition": 'attachment; filename="doublecross-matches.zip"',
            "Cache-Control": "no-store",
            # GZipMiddleware would pack each chunk apart, and browsers read only the first.
            "Content-Encoding": "identity",
        },
    )


async def _one_at_a_time(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django would read a plain iterator to its end before sending any of it."""
    while (chunk := await threads.background(next, chunks, None)) is not None:
        yield chunk
