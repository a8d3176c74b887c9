"""Challenging a player from their page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.features.lobby.services import challenges
from games.queries.people import named_account
from games.runtime import refusals
from games.web.profile import ChallengeForm, render_profile
from games.web.visitors import player


@require_POST
def challenge(request: HttpRequest, name: str) -> HttpResponse:
    account, form = named_account(name), ChallengeForm(request.POST)
    if not form.is_valid():
        return render_profile(request, account, form, 422)
    try:
        first = form.cleaned_data["first"]
        return redirect(challenges.challenge(player(request), account, form.options(), first).match)
    except refusals.Refusal as refusal:
        form.add_error(None, refusal.detail)
        return render_profile(request, account, form, refusal.status)
