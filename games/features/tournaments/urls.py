from django.urls import URLPattern, include, path

from games.features.tournaments.consumer import HallConsumer
from games.features.tournaments.views import entrants, front, host, players


def _pages(kind: str, page_name: str) -> list[URLPattern]:
    """Every format has the same pages, under two sets of addresses."""
    return [
        path("", players.page, name=page_name),
        path("join/", players.join, name=f"{kind}-join"),
        path("leave/", players.leave, name=f"{kind}-leave"),
        path("host/", host.screen, name=f"{kind}-host"),
        path("start/", host.start, name=f"{kind}-start"),
        path("end/", host.end, name=f"{kind}-end"),
        path("results.xlsx", host.results, {"kind": "xlsx"}, f"{kind}-xlsx"),
        path("results.csv", host.results, name=f"{kind}-results"),
        path("players/<id:entrant_id>/", entrants.rename, name=f"{kind}-rename"),
        path("players/<id:entrant_id>/remove/", entrants.remove, name=f"{kind}-remove"),
        path("players/<id:entrant_id>/back/", entrants.bring_back, name=f"{kind}-bring-back"),
        path("settle/", entrants.settle, name=f"{kind}-settle"),
    ]


club_night = _pages("club", "club-night")

urlpatterns = [
    path("m/<code>/club/", players.back_from_match, name="club-return"),
    path("club/", front.front, name="club"),
    path("club/new/", front.create, name="club-create"),
    path("club/<code>/", include(club_night)),
    path("tournaments/", front.tournaments, name="tournaments"),
    path("tournaments/new/", front.new_tournament, name="tournament-create"),
    path("tournaments/<code>/", include(_pages("tournament", "tournament"))),
    path("tournaments/<code>/table/", players.chart, name="tournament-chart"),
    path("tournaments/<code>/next/", host.skip_pause, name="tournament-next"),
]

SOCKETS = [path("ws/t/<code>/", HallConsumer.as_asgi())]
