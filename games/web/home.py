"""The home page, and the ways into a match."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.display.board import board_html
from games.labels import LEVEL_NAMES, LEVEL_NOTES
from games.models import Mode
from games.operations import health
from games.queries import history
from games.referee.thinking import pool
from games.rules import Board, Position
from games.runtime import refusals
from games.services import lines, quick, rooms
from games.services.options import Options
from games.web.codes import address_for
from games.web.option_forms import PlayForm
from games.web.typed import MAX_TYPED, whole_number
from games.web.visitors import known_user, player

REMEMBERED = "options"
# A room that is public by yesterday's choice would give a friend's seat to a stranger.
NEVER_REMEMBERED = {"listed": False}
SAMPLE = Position.opening(Board(3, 3))
MATCHES_ON_TOP = 2


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return _page(request)


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    form = PlayForm(request.POST)
    if not form.is_valid():
        return _page(request, form, status=422)
    mode, chosen = request.POST.get("mode"), form.cleaned_data
    if mode not in (Mode.PRIVATE, Mode.QUICK, Mode.COMPUTER, Mode.LOCAL):
        raise refusals.Malformed
    user = player(request)
    request.session[REMEMBERED] = chosen | NEVER_REMEMBERED
    if mode == Mode.PRIVATE:
        state = rooms.open_room(user, form.options(), chosen["first"])
    elif mode == Mode.QUICK:
        state = quick.seek(user, Options())
    elif mode == Mode.COMPUTER:
        state = rooms.play_computer(user, form.options(), chosen["level"], chosen["first"])
    else:
        state = rooms.play_local(
            user, form.options(), (chosen["name0"], chosen["name1"]), chosen["first"]
        )
    return redirect(state.match)


@require_POST
def first_line(request: HttpRequest) -> HttpResponse:
    """A line drawn on the newcomer's board opens a match against the gentlest level."""
    board, line = SAMPLE.board, whole_number(request.POST, "line", None)
    if line is None or line >= board.line_count:
        raise refusals.OffTheBoard
    user, options = player(request), Options(board.rows, board.cols, rounds_to_win=1)
    match = rooms.play_computer(user, options, "beginner").match
    lines.draw(match.code, user.pk, round_number=1, ply=0, line=line)
    return redirect(match)


@require_safe
def enter_code(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")[:MAX_TYPED]
    if address := address_for(request, typed):
        return redirect(address)
    return _page(request, status=404, code=typed, code_error=refusals.UnknownMatch.detail)


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    if illness := health.illness():
        return JsonResponse(
            {"status": "failing", "detail": illness, "engines": pool.ready}, status=503
        )
    return JsonResponse({"status": "ok", "engines": pool.ready})


def _page(
    request: HttpRequest, form: PlayForm | None = None, status: int = 200, **extra: object
) -> HttpResponse:
    user = known_user(request)
    unfinished = history.unfinished(user) if user else []
    waiting = [entry for entry in unfinished if entry.waits_on_owner][:MATCHES_ON_TOP]
    is_new = user is None or not history.played(user, user.pk).exists()
    context = {
        "form": form or PlayForm(initial=request.session.get(REMEMBERED, {}) | NEVER_REMEMBERED),
        "levels": [(key, name, LEVEL_NOTES[key]) for key, name in LEVEL_NAMES.items()],
        "unfinished": unfinished,
        "waiting": waiting,
        "later": unfinished[len(waiting) :],
        "first_board": board_html(SAMPLE, playable=True) if is_new else "",
    }
    return render(request, "home.html", context | extra, status=status)
