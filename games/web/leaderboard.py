from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from games.display.wording import boxes_words, rating
from games.models import Opponents, Standing, Table, User
from games.queries import ratings
from games.queries.leaderboard import Leaderboard, has_bots
from games.queries.presence import online_among
from games.web.choices import Choice, choices, chosen_among
from games.web.visitors import known_user

PERIODS = {"all": _("All time"), "month": _("Month"), "week": _("Week")}
TABLES = {table.value: table.label for table in (Table.PEOPLE, Table.BOTS)}
FILTERS: dict[str, dict[str, Any]] = {
    "opponents": dict(Opponents.choices),
    "period": PERIODS,
    "table": TABLES,
}


class Row(NamedTuple):
    """One who is not listed has no rank."""

    rank: int | None
    user: User
    note: str
    figure: object


@require_safe
def points(request: HttpRequest) -> HttpResponse:
    chosen, user = chosen_among(FILTERS, request.GET), known_user(request)
    board = Leaderboard(**chosen)
    page, ranked = board.page(request.GET.get("page"))
    rows, own = [Row(rank, it.user, record(it), it.points) for rank, it in ranked], None
    if user and user.is_bot == (board.table == Table.BOTS):
        standing = board.standing_of(user) or Standing()
        rank = board.rank(standing.points) if standing.table == board.table else None
        note = record(standing) if standing.pk else str(_("Finish a round to be listed"))
        own = Row(rank, user, note, standing.points)
    context = {
        "page": page,
        "periods": choices("period", PERIODS, chosen),
        "opponents": choices("opponents", FILTERS["opponents"], chosen),
    }
    return _page(request, "leaderboard", chosen, rows, own, context)


@require_safe
def ratings_table(request: HttpRequest) -> HttpResponse:
    chosen, user = chosen_among({"table": TABLES}, request.GET), known_user(request)
    bots = chosen.get("table") == Table.BOTS
    page, ranked = ratings.table(bots, request.GET.get("page"))
    rows, own = [_rated(rank, player) for rank, player in ranked], None
    if user and user.has_profile and user.is_bot == bots:
        own = _rated(ratings.rank_of(user), user)
    return _page(request, "ratings", chosen, rows, own, {"page": page})


def record(standing: Standing) -> str:
    words = _("Won %(won)s of %(played)s") % {"won": standing.won, "played": standing.played}
    return f"{words} · {boxes_words(standing.boxes)}"


def _rated(rank: int | None, user: User) -> Row:
    count = user.rated_opponents
    note = ngettext("%(count)d opponent", "%(count)d opponents", count) % {"count": count}
    if (missing := ratings.OPPONENTS_TO_BE_LISTED - count) > 0:
        note = ngettext(
            "Finish a rated match against %(missing)s more opponent to be listed.",
            "Finish rated matches against %(missing)s more opponents to be listed.",
            missing,
        ) % {"missing": missing}
    elif user.glicko.is_provisional:
        note = f"{note} · {_('provisional')}"
    return Row(rank, user, note, rating(user.glicko) if count else "–")


def _page(
    request: HttpRequest,
    route: str,
    chosen: dict[str, str],
    rows: list[Row],
    own: Row | None,
    extra: dict[str, Any],
) -> HttpResponse:
    is_for_bots = chosen.get("table") == Table.BOTS
    online = online_among(row.user for row in rows)
    if own and not own.user.is_private and all(row.user != own.user for row in rows):
        is_above = rows and own.rank and own.rank <= (rows[0].rank or 0)
        rows = [own, *rows] if is_above else [*rows, own]
    kinds = {"leaderboard": _("Match points"), "ratings": _("Ratings")}
    context = {
        "rows": rows,
        "online": online,
        "route": route,
        "is_for_bots": is_for_bots,
        "kinds": [
            Choice(str(label), reverse(it) + "?table=bots" * is_for_bots, it == route)
            for it, label in kinds.items()
        ],
        "tables": choices("table", TABLES, chosen) if is_for_bots or has_bots() else [],
    }
    return render(request, "leaderboard.html", context | extra)
