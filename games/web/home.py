"""The home page, and the ways into a match."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.display.board import board_html
from games.engine.levels import PLAIN_LEVELS
from games.labels import LEVEL_NAMES, LEVEL_NOTES
from games.models import Mode, Pulse, User
from games.operations import health
from games.queries import history
from games.queries.state import MatchState
from games.referee.thinking import pool
from games.rules import Board, Position, Start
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
WAYS = (Mode.PRIVATE, Mode.QUICK, Mode.COMPUTER, Mode.LOCAL, "short")
SHORT_GAME = Options(rows=5, cols=5, start=Start.QUICK.value, rounds_to_win=1)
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
    if (mode := request.POST.get("mode")) not in WAYS:
        raise refusals.Malformed
    user = player(request)
    request.session[REMEMBERED] = form.cleaned_data | NEVER_REMEMBERED
    try:
        return redirect(_begin(mode, user, form).match)
    except refusals.Malformed as refusal:
        form.add_error(None, refusal.detail)
        return _page(request, form, status=refusal.status)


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


@require_safe
@never_cache
def up(request: HttpRequest) -> HttpResponse:
    """For a page that has lost its socket: a new one needs the server and its database."""
    Pulse.objects.exists()
    return HttpResponse(status=204)


def _begin(mode: str, user: User, form: PlayForm) -> MatchState:
    level, first = form.cleaned_data["level"], form.cleaned_data["first"]
    match mode:
        case Mode.PRIVATE:
            return rooms.open_room(user, form.options(), first, computers=form.computer_levels())
        case Mode.QUICK:
            return quick.seek(user, form.quick_options())
        case Mode.COMPUTER:
            return rooms.play_computer(user, form.options(), level, first)
        case Mode.LOCAL:
            return rooms.play_local(
                user, form.options(), form.names(), first, form.computer_levels()
            )
        case _:
            return rooms.play_computer(user, SHORT_GAME, level)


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
        "plain_levels": PLAIN_LEVELS,
        "unfinished": unfinished,
        "waiting": waiting,
        "later": unfinished[len(waiting) :],
        "first_board": board_html(SAMPLE, playable=True) if is_new else "",
    }
    return render(request, "home.html", context | extra, status=status)
