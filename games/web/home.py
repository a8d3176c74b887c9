"""The home page, and the ways into a match."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.display.board import board_html
from games.engine.levels import PLAIN_LEVELS
from games.labels import LEVEL_NAMES, LEVEL_NOTES
from games.models import Mode, User
from games.queries import history
from games.queries.state import MatchState
from games.rules import Board, Position, Start
from games.runtime import refusals
from games.services import lines, new_matches, quick, rooms
from games.services.options import Options
from games.web.option_forms import PlayForm
from games.web.typed import MAX_TYPED, code_in, whole_number
from games.web.visitors import known_user, player, visible_match

REMEMBERED = "options"
# A room that is public by yesterday's choice would give a friend's seat to a stranger.
NEVER_REMEMBERED = {"listed": False}
WAYS = (Mode.PRIVATE, Mode.QUICK, Mode.COMPUTER, Mode.LOCAL, "short")
SHORT_GAME = Options(rows=5, cols=5, start=Start.QUICK.value, rounds_to_win=1)
SAMPLE = Position.opening(Board(3, 3))
MATCHES_ON_TOP = 2

# A feature's own kind of code: given what was typed, it returns an address or None.
Finder = Callable[[HttpRequest, str], str | None]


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
    match = new_matches.play_computer(user, options, "beginner").match
    lines.draw(match.code, user.pk, round_number=1, ply=0, line=line)
    return redirect(match)


@require_safe
def enter_code(request: HttpRequest, finders: Sequence[Finder]) -> HttpResponse:
    typed = request.GET.get("code", "")[:MAX_TYPED]
    for find in finders:
        if address := find(request, typed):
            return redirect(address)
    # A match comes last, since an unknown match's code counts as a wrong guess.
    with suppress(refusals.UnknownMatch):
        return redirect(visible_match(request, code_in(typed, "/m/")).match)
    return _page(request, status=404, code=typed, code_error=refusals.UnknownMatch.detail)


def _begin(mode: str, user: User, form: PlayForm) -> MatchState:
    level, first = form.cleaned_data["level"], form.cleaned_data["first"]
    match mode:
        case Mode.PRIVATE:
            return rooms.open_room(user, form.options(), first, computers=form.computer_levels())
        case Mode.QUICK:
            return quick.seek(user, form.quick_options())
        case Mode.COMPUTER:
            return new_matches.play_computer(user, form.options(), level, first)
        case Mode.LOCAL:
            return new_matches.play_local(
                user, form.options(), form.names(), first, form.computer_levels()
            )
        case _:
            return new_matches.play_computer(user, SHORT_GAME, level)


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
