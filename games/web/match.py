"""A match's page, and everything a player can press on it except a line."""

from contextlib import suppress
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.display import wording
from games.display.table import state_html, table_html
from games.engine.levels import DEFAULT_LEVEL, STRONGEST_LEVEL
from games.labels import LEVEL_NAMES, PHRASES
from games.models import Mode, Status
from games.queries.sight import name_seats
from games.queries.state import MatchState
from games.referee import thinking
from games.runtime import refusals
from games.services import assistance, endings, guests, new_matches, rooms
from games.services.options import Options
from games.web.engine_use import count_question, wait_for
from games.web.option_forms import OptionsForm, fields_of
from games.web.play_form import chosen_opponent
from games.web.typed import code_in, whole_number
from games.web.visitors import from_htmx, known_user, next_url, player, shareable_url, visible_match
from games.web.waiting import waiting_context


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    state = visible_match(request, code)
    if state.match.moved_to:
        return redirect("match", state.match.moved_to)
    if state.match.status == Status.PLAYING:
        thinking.prepare_for(seat.level for seat in state.taken)
    return _page(request, state)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    state = visible_match(request, code)
    user, name = player(request), request.POST.get("name", "")
    try:
        if user.is_guest and name.strip():
            guests.name_guest(user, name)
    except refusals.Malformed as refusal:
        return _page(request, state, 422, name=name, name_error=refusal.detail)
    with suppress(refusals.MatchFull):  # someone was quicker: watch instead
        rooms.join(code, user)
    return redirect(state.match)


@require_POST
def act(request: HttpRequest, code: str, action: str) -> HttpResponse:
    """Actions whose result arrives over the socket."""
    match, user_id = visible_match(request, code).match, request.user.pk
    seat, ply = (whole_number(request.POST, name, None) for name in ("seat", "ply"))
    match action:
        case "next-round":
            endings.next_round(code, user_id)
        case "resign-round":
            endings.resign_round(code, user_id, whole_number(request.POST, "round", None), seat)
        case "resign-match":
            endings.resign_match(code, user_id, seat=seat)
        case "claim":
            endings.claim(code, user_id)
        case "take-back" if match.allows.between_people:
            assistance.ask_to_take_back(code, user_id)
        case "take-back":
            assistance.take_back(code, user_id, ply)
        case "answer":
            assistance.answer_take_back(code, user_id, ply, "allow" in request.POST)
        case "computers":
            rooms.fill_with_computers(code, user_id, request.POST.get("level", DEFAULT_LEVEL))
    return HttpResponse(status=204) if from_htmx(request) else redirect(match)


@require_POST
def cancel(request: HttpRequest, code: str) -> HttpResponse:
    """Leave a waiting match. If it began meanwhile, go to it instead."""
    match = visible_match(request, code).match
    try:
        match = endings.cancel(code, request.user.pk).match
    except refusals.NotPlaying:
        return redirect(match)
    if match.moved_to:
        return redirect(match)
    if "computer" in request.POST and match.mode == Mode.QUICK:
        user = player(request)
        begin = partial(new_matches.play_computer, user, Options(), chosen_opponent(request))
        return redirect(new_matches.once(user, request.path, begin).match)
    return redirect(next_url(request))


@require_POST
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    """Any option that is sent replaces the old match's."""
    state, changed = visible_match(request, code), None
    state.require_seat(request.user.pk)
    if request.POST.keys() & OptionsForm.base_fields:
        unticked = dict.fromkeys(("alternate", "rated"), False)
        form = OptionsForm(fields_of(Options.of(state.match)) | unticked | request.POST.dict())
        if not form.is_valid():
            return _page(request, state, 422, rematch_form=form)
        changed = form.options()
    return redirect(rooms.rematch(code, player(request), changed).match)


@require_POST
def hint(request: HttpRequest, code: str) -> HttpResponse:
    visible_match(request, code).require_seat(request.user.pk)
    count_question(request)
    state = assistance.mark_assisted(code, request.user.pk, own_turn=True)
    assert state.round is not None
    position = state.round.position
    line, level = wait_for(thinking.hint, position)
    context = {"line": line, "name": position.board.name(line), "ply": position.ply}
    if level != STRONGEST_LEVEL and len(position.boxes) == 2:
        context["stand_in"] = LEVEL_NAMES[level]
    return HttpResponse(render_to_string("match/hint.html", context))


@require_safe
def in_capitals(request: HttpRequest, code: str) -> HttpResponse:
    """A room shows its code in capitals with a space, and people put that in the address."""
    address = visible_match(request, code_in(code, "/m/")).match.get_absolute_url()
    return redirect(address + request.get_full_path().split("/", 3)[3])


def _page(
    request: HttpRequest, state: MatchState, status: int = 200, **extra: object
) -> HttpResponse:
    match, user = state.match, known_user(request)
    name_seats(request.user.pk, state)
    seated = state.seat_of(request.user.pk) is not None
    may_change = seated and match.allows.rematch and match.taken_over_at is None
    context = {
        "match": match,
        "page_address": match.get_absolute_url(),
        "terms": wording.terms(match, is_rated=False),
        "board_on_show": match.code,
        "table": table_html(state, request.user.pk),
        "state": state_html(match.version, state.progress),
        "names": [name for name in state.names if name],
        "seats": state.taken,
        "link": shareable_url(request, match.get_absolute_url()),
        "seated": seated,
        "rematch_form": OptionsForm(fields_of(Options.of(match))) if may_change else None,
        "may_hand_over": seated and user is not None and user.is_guest,
        "phrases": PHRASES,
        **waiting_context(request, state),
    }
    return render(request, "match/page.html", context | extra, status=status)
