"""The ways into a match."""

from collections.abc import Callable, Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import escape
from django.views.decorators.http import require_POST, require_safe

from games.models import Mode, User
from games.queries.state import MatchState
from games.rules import Start
from games.runtime import refusals
from games.services import lines, new_matches, quick, rooms
from games.services.options import Options
from games.web import home
from games.web.play_form import WAYS, PlayForm, chosen_opponent
from games.web.typed import MAX_TYPED, code_in, whole_number
from games.web.visitors import player, visible_match

SHORT_GAME = Options(rows=5, cols=5, start=Start.QUICK.value, rounds_to_win=1)

# A feature's own kind of code: given what was typed, it returns an address or None.
Finder = Callable[[HttpRequest, str], str | None]


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    if request.POST.get("mode") not in WAYS:
        raise refusals.Malformed
    form = PlayForm(request.POST, request.user.pk)
    if not form.is_valid():
        return home.render_page(request, form, 422)
    user = player(request)
    try:
        state = once(request, user, lambda: _begin(user, form))
    except refusals.Malformed as refusal:
        form.add_error(None, refusal.detail)
        return home.render_page(request, form, refusal.status)
    form.remember(request)
    return redirect(state.match)


@require_POST
def first_line(request: HttpRequest) -> HttpResponse:
    """A line drawn on the newcomer's board opens a round against their computer opponent."""
    board, line = home.SAMPLE.board, whole_number(request.POST, "line", None)
    if line is None or line >= board.line_count:
        raise refusals.OffTheBoard
    user, options = player(request), Options(board.rows, board.cols, rounds_to_win=1)

    def begin() -> MatchState:
        match = new_matches.play_computer(user, options, chosen_opponent(request)).match
        return lines.draw(match.code, user.pk, round_number=1, ply=0, line=line)

    return redirect(once(request, user, begin).match)


@require_POST
def summary(request: HttpRequest) -> HttpResponse:
    """What a sheet of options has chosen, in words. It changes nothing."""
    return HttpResponse(escape(PlayForm(request.POST, request.user.pk).summary()))


@require_safe
def enter_code(request: HttpRequest, finders: Sequence[Finder]) -> HttpResponse:
    typed = request.GET.get("code", "")[:MAX_TYPED]
    if not typed:
        return render(request, "code.html")
    try:
        for find in finders:
            if address := find(request, typed):
                return redirect(address)
        # A match comes last, since an unknown match's code counts as a wrong guess.
        return redirect(visible_match(request, code_in(typed, "/m/")).match)
    except refusals.NotFound as refusal:
        context = {"code": typed, "code_error": refusal.detail}
        return render(request, "code.html", context, status=404)


def press_of(request: HttpRequest) -> str:
    """What two requests from one press share: each rendering of `{% once %}` is different."""
    return request.path + request.POST.urlencode() if request.POST.get("once") else ""


def once(request: HttpRequest, user: User, begin: Callable[[], MatchState]) -> MatchState:
    if press := press_of(request):
        return new_matches.once(user, press, begin)
    return begin()


def _begin(user: User, form: PlayForm) -> MatchState:
    first = form.cleaned_data["first"]
    match form.cleaned_data["mode"]:
        case Mode.PRIVATE:
            return rooms.open_room(user, form.options(), first, computers=form.computer_levels())
        case Mode.QUICK:
            return quick.seek(user, form.quick_options())
        case Mode.COMPUTER:
            return new_matches.play_computer(user, form.options(), form.opponent(), first)
        case Mode.LOCAL:
            return new_matches.play_local(
                user, form.options(), form.names(), first, form.computer_levels()
            )
        case _:
            return new_matches.play_computer(user, SHORT_GAME, form.opponent())
