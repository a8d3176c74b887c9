from django.urls import include, path

from games.features.tournaments.views import host, players

club_night = [
    path("", players.page, name="club-night"),
    path("join/", players.join, name="club-join"),
    path("leave/", players.leave, name="club-leave"),
    path("host/", host.screen, name="club-host"),
    path("start/", host.start, name="club-start"),
    path("end/", host.end, name="club-end"),
    path("results.csv", host.results, name="club-results"),
    path("players/<id:entrant_id>/", host.rename, name="club-rename"),
    path("players/<id:entrant_id>/remove/", host.remove, name="club-remove"),
]


urlpatterns = [
    path("m/<code>/club/", players.back_from_match, name="club-return"),
    path("club/", players.front, name="club"),
    path("club/new/", host.create, name="club-create"),
    path("club/<code>/", include(club_night)),
]
