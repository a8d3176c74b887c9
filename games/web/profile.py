from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games import refusals
from games.labels import LEVEL_NAMES
from games.models import User
from games.queries import history
from games.queries.leaderboard import Leaderboard

RECENT_MATCHES = 10


def named_account(name: str) -> User:
    if account := User.objects.named(name):
        return account
    raise refusals.NotFound(_("No player has that name."))


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    account = named_account(name)
    context = {
        "account": account,
        "standing": Leaderboard().standing_of(account),
        "best_level": LEVEL_NAMES.get(history.best_level_beaten(account) or ""),
        "entries": history.entries(history.played(account, request.user.pk)[:RECENT_MATCHES]),
    }
    return render(request, "profile.html", context)
