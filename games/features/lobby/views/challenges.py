"""Challenging a player from their page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.features.lobby.services import challenges
from games.queries.people import named_account
from games.runtime import refusals
from games.web.profile import ChallengeForm, render_profile
from games.web.visitors import account_required, player


@require_POST
def challenge(request: HttpRequest, name: str) -> HttpResponse:
    account, form = named_account(name, request.user.pk), ChallengeForm(request.POST)
    if not form.is_valid():
        return render_profile(request, account, form, 422)
    try:
        first = form.cleaned_data["first"]
        return redirect(challenges.challenge(player(request), account, form.options(), first).match)
    except refusals.Refusal as refusal:
        form.add_error(None, refusal.detail)
        return render_profile(request, account, form, refusal.status)


@account_required
@require_POST
def set_who_may_challenge(request: HttpRequest) -> HttpResponse:
    challenges.set_refuses_guests(player(request), "refuses_guests" in request.POST)
    messages.success(request, _("Saved."))
    return redirect("blocks")
