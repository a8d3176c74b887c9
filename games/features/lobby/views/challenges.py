"""Challenging a player from their page, and the banner that shows challenges on every page."""

from contextlib import suppress
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.features.lobby import services
from games.features.lobby.queries import calls_shown
from games.queries.people import named_account
from games.runtime import refusals
from games.services import endings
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
    messages.success(request, _("Saved."))
    return redirect("blocks")


@require_safe
@never_cache
def banner(request: HttpRequest) -> HttpResponse:
    try:
        path = urlsplit(request.headers.get("HX-Current-URL", "")).path
    except ValueError:
        path = ""
    return render(request, "lobby/invitations.html", calls_shown(request.user.pk, path))


@require_POST
def decline(request: HttpRequest, code: str) -> HttpResponse:
    """Unlike cancelling on the match's page, this leaves the visitor where they are."""
    visible_match(request, code)
    with suppress(refusals.NotPlaying):  # accepted in another tab
        endings.cancel(code, request.user.pk)
    return redirect("invitations" if from_htmx(request) else "home")
