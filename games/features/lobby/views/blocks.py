"""Blocking a player, from their profile or from a match with them, and unblocking."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.features.lobby import services
from games.models import User
from games.queries.people import named_account
from games.runtime import refusals
from games.web.visitors import known_user, next_url, player, visible_match


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    found = user.blocks.select_related("blocked").order_by("-pk") if user else []
    return render(request, "lobby/blocks.html", {"blocks": found})


@require_POST
def block_account(request: HttpRequest, name: str) -> HttpResponse:
    account = named_account(name, request.user.pk)
    services.block(player(request), account)
    return redirect(account)


@require_POST
def block_opponent(request: HttpRequest, code: str) -> HttpResponse:
    """The way to block a guest, who has no profile."""
    state, user_id = visible_match(request, code), request.user.pk
    if user_id is None or user_id not in state.invited_ids:
        state.require_seat(user_id)
    others = [seat.user for seat in (state.host, *state.taken) if seat.user_id != user_id]
    if not (others and isinstance(other := others[0], User)):
        raise refusals.Refusal(_("There is nobody to block in this match."))
    services.block(player(request), other)
    messages.success(request, _("%s is blocked.") % other.name)
    return redirect("blocks")


@require_POST
def unblock(request: HttpRequest, user_id: int) -> HttpResponse:
    if user := known_user(request):
        services.unblock(user, user_id)
    return redirect(next_url(request))
