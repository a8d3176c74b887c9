from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.models import Opponents, Table
from games.queries import ratings
from games.queries.leaderboard import Leaderboard, has_bots
from games.web.switches import filter_switch, table_switch
from games.web.visitors import known_user

FILTERS: dict[str, dict[str, Any]] = {
    "opponents": dict(Opponents.choices),
    "period": {"all": _("All time"), "month": _("This month"), "week": _("This week")},
    "table": {table.value: table.label for table in (Table.PEOPLE, Table.BOTS)},
}


@require_safe
def points(request: HttpRequest) -> HttpResponse:
    chosen = {name: request.GET[name] for name in FILTERS if request.GET.get(name) in FILTERS[name]}
    board, user = Leaderboard(**chosen), known_user(request)
    page, ranked = board.page(request.GET.get("page"))
    own = board.standing_of(user) if user else None
    context = {
        "board": board,
        "switches": [
            table_switch("leaderboard", board.table, has_bots()),
            *(filter_switch(name, FILTERS[name], chosen) for name in ("opponents", "period")),
        ],
        "page": page,
        "ranked": ranked,
        "own": own,
        "own_rank": board.rank(own.points) if own and own.table == board.table else None,
    }
    return render(request, "leaderboard/points.html", context)


@require_safe
def ratings_table(request: HttpRequest) -> HttpResponse:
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
