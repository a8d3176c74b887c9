"""Challenging a player from their page, and the banner that shows challenges on every page."""

from contextlib import suppress
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.features.lobby import services
from games.features.lobby.queries import call_shown
from games.queries.people import named_account
from games.runtime import events, refusals
from games.services import endings, presence
from games.web.profile import ChallengeForm, render_profile
from games.web.visitors import account_required, from_htmx, player, visible_match


@require_POST
def challenge(request: HttpRequest, name: str) -> HttpResponse:
    account, form = named_account(name, request.user.pk), ChallengeForm(request.POST)
    if not form.is_valid():
        return render_profile(request, account, form, 422)
    try:
        first = form.cleaned_data["first"]
        return redirect(services.challenge(player(request), account, form.options(), first).match)
    except refusals.Refusal as refusal:
        form.add_error(None, refusal.detail)
        return render_profile(request, account, form, refusal.status)


@account_required
@require_POST
def set_who_may_challenge(request: HttpRequest) -> HttpResponse:
    services.set_refuses_guests(player(request), "refuses_guests" in request.POST)
    return HttpResponse(status=204) if from_htmx(request) else redirect("blocks")


@require_safe
@never_cache
def banner(request: HttpRequest) -> HttpResponse:
    try:
        path = urlsplit(request.headers.get("HX-Current-URL", "")).path
    except ValueError:
        path = ""
    return render(
        request,
        "lobby/invitations.html",
        call_shown(request.user.pk, path, request.GET.get("had", "")),
    )


@require_POST
def decline(request: HttpRequest, code: str) -> HttpResponse:
    """Or put away the news of a refusal. Either leaves the visitor where they are."""
    state, user_id = visible_match(request, code), request.user.pk
    if user_id and state.seat_of(user_id) is not None and state.match.is_over:
        presence.note_seen(user_id, events.match_topic(code))
    else:
        with suppress(refusals.NotPlaying):  # accepted in another tab
            endings.cancel(code, user_id)
    return redirect(reverse("invitations", query={"had": code}) if from_htmx(request) else "home")
