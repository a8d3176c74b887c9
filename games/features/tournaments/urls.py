from django.urls import include, path
from django.views.generic import RedirectView

from games.features.tournaments.views import entrants, front, host, players

pages = [
    path("", players.page, name="tournament"),
    path("table/", players.chart, name="tournament-chart"),
    path("join/", players.join, name="tournament-join"),
    path("leave/", players.leave, name="tournament-leave"),
    path("host/", host.screen, name="tournament-host"),
    path("start/", host.start, name="tournament-start"),
    path("next/", host.skip_pause, name="tournament-next"),
    path("end/", host.end, name="tournament-end"),
    path("results.xlsx", host.results, {"kind": "xlsx"}, "tournament-xlsx"),
    path("results.csv", host.results, name="tournament-results"),
    path("players/<id:entrant_id>/", entrants.rename, name="tournament-rename"),
    path("players/<id:entrant_id>/remove/", entrants.remove, name="tournament-remove"),
    path("players/<id:entrant_id>/back/", entrants.bring_back, name="tournament-bring-back"),
    path("settle/", entrants.settle, name="tournament-settle"),
]

urlpatterns = [
    path("m/<code>/club/", players.back_from_match, name="club-return"),
    path("club/", front.front, name="club"),
    path("club/new/", front.create, name="club-create"),
    path("club/<code>/", include(pages)),  # as printed on a club's poster
    path("tournaments/", RedirectView.as_view(pattern_name="groups")),
    path("tournaments/new/", front.new_tournament, name="tournament-create"),
    path("tournaments/<code>/", include(pages)),  # the last one is what `reverse` gives
]
