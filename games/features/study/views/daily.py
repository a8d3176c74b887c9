"""A daily puzzle counts for the day on which it was opened, so a cookie holds that moment."""

from datetime import date, datetime

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.coach.puzzles import Puzzle, daily_puzzle

COOKIE = "daily"
KEEP_SECONDS = 86_400


def note_opening(response: HttpResponse, puzzle: Puzzle) -> None:
    """The moment and not the day, since a first page comes before its reader's zone is known."""
    response.set_signed_cookie(
        COOKIE,
        timezone.now().isoformat(),
        salt=str(puzzle.number),
        max_age=KEEP_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def day_of(request: HttpRequest, puzzle: Puzzle) -> date | None:
    """The day that solving this puzzle counts for, if any."""
    if opened := request.get_signed_cookie(COOKIE, None, str(puzzle.number), KEEP_SECONDS):
        return timezone.localdate(datetime.fromisoformat(opened))
    today = timezone.localdate()
    return today if puzzle is daily_puzzle(today) else None
