"""The download of all a user's matches, for the pages and the API alike."""

from collections.abc import AsyncIterator, Iterator

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse

from games.features.archive.queries.zip_file import archive
from games.models import User
from games.runtime import limits, threads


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
    while (chunk := await threads.chore(next, chunks, None)) is not None:
        yield chunk
