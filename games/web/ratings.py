from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import Table
from games.queries import ratings
from games.queries.leaderboard import has_bots
from games.web.switches import table_switch
from games.web.visitors import known_user


@require_safe
def table(request: HttpRequest) -> HttpResponse:
    bots, user = request.GET.get("table") == Table.BOTS, known_user(request)
    page, ranked = ratings.table(bots, request.GET.get("page"))
    shown = Table.BOTS if bots else Table.PEOPLE
    context: dict[str, object] = {
        "switches": [table_switch("ratings", shown, has_bots())],
        "table": shown,
        "page": page,
        "ranked": ranked,
    }
    if user and user.has_profile and user.is_bot == bots:
        context["own_rank"] = ratings.rank_of(user)
        context["missing"] = max(0, ratings.OPPONENTS_TO_BE_LISTED - user.rated_opponents)
    return render(request, "leaderboard/ratings.html", context)
