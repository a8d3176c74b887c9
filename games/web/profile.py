"""A player's page."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.display.rating_plot import plot
from games.labels import LEVEL_NAMES
from games.models import User
from games.queries import history, ratings
from games.queries.leaderboard import Leaderboard
from games.queries.people import has_blocked, may_meet, named_account
from games.queries.presence import online_among
from games.web.option_forms import OptionsForm
from games.web.visitors import known_user

RECENT_MATCHES = 10


class ChallengeForm(OptionsForm):
    listed = forms.BooleanField(label=_("Public: anyone may watch"), required=False)


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    return render_profile(request, named_account(name, request.user.pk), ChallengeForm({}))


def render_profile(
    request: HttpRequest, account: User, form: ChallengeForm, status: int = 200
) -> HttpResponse:
    viewer_id, viewer = request.user.pk, known_user(request)
    recent, shared = history.played(account, viewer_id), []
    if viewer and viewer != account:
        shared = history.entries(history.between(viewer, account)[:RECENT_MATCHES], viewer_id)
        recent = recent.exclude(match__seats__user=viewer)
    context = {
        "account": account,
        "form": form,
        "is_blocked": has_blocked(viewer_id, account),
        "may_meet": may_meet(account, viewer),
        "standing": Leaderboard().standing_of(account),
        "best_level": LEVEL_NAMES.get(history.best_level_beaten(account) or ""),
        "plot": plot(ratings.course(account)),
        "rivals": ratings.head_to_head(account, viewer_id),
        "latest_matches": ratings.LATEST_MATCHES,
        "entries": history.entries(recent[:RECENT_MATCHES], viewer_id),
        "shared": shared,
        "online": online_among([account]),
        "page_address": account.get_absolute_url(),
    }
    return render(request, "profile.html", context, status=status)
